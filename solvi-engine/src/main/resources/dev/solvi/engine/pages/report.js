// The page: its sections, the filter and the keys.

const SECTIONS = {
  'test': casesSection('Cases', 'test.json'),
  'integration-test': casesSection('Service', 'integration-test.json'),
  'explain': explainSection,
  'diff': diffSection,
  'review': reviewSection,
  'compare': compareSection,
  'honesty': honestySection,
  'mutate': mutateSection,
  'regions': regionsSection,
};

/** A file that is damaged, or from another version of solvi, costs only its own section. */
function describe(goal) {
  if (data[goal].withdrawn) {
    return {title: goal === 'explain' ? 'Explanations' : goal, tone: 'quiet', figure: 'removed', caption: 'held production data',
      body: notices('info', [`This section showed values that only an earlier build allowed. To see it, run the ${goal} goal again with solvi.showValues.`])};
  }
  try {
    return SECTIONS[goal](data[goal]);
  } catch (error) {
    console.error(error);
    return {title: goal, tone: 'bad', figure: 'unreadable', caption: `${goal}.json`,
      body: notices('bad', [`${goal}.json cannot be shown. Run the ${goal} goal again.`])};
  }
}

const sections = Object.keys(SECTIONS).filter(goal => data[goal]).map(goal => ({goal, ...describe(goal)})).filter(section => section.title);
const search = h('input', {type: 'search', placeholder: 'Filter', 'aria-label': 'Filter', input: applyFilter,
  keydown: event => event.key === 'Enter' && search.blur()});
const problemsOnly = h('button', {'aria-pressed': false, click: toggleProblems}, 'Problems only');
const matches = h('span.soft.small', {role: 'status'});
const nothing = h('p.soft', {hidden: ''}, 'Nothing matches.');

function sectionElement({goal, title, caption, detail, body}) {
  const ran = new Date(data[goal].ran).toISOString();
  return h('section.stack.group', {id: goal, 'aria-label': title},
    h('div.row.title', h('h2', {tabindex: -1}, title), h('span.soft', caption, detail),
      h('time.soft.small', {datetime: ran}, `ran ${ran.slice(0, 16).replace('T', ' ')} UTC`)),
    body);
}

/** Says whether the page is safe to pass on, if it has anything to do with a baseline. */
function privacy() {
  const allowed = [...new Set(sections.flatMap(({goal}) => data[goal].showValues ?? []))];
  const reviewed = data.test?.files?.some(showsReviewedCases) ? ['the cases of a blind review'] : [];
  const segments = (data.diff?.impact?.by ?? []).map(field => `segments by ${field}`);
  const held = [...allowed, ...segments, ...reviewed];
  return held.length > 0
    ? h('p.notice.warn', {id: 'privacy'}, 'This page holds production data' + (held.includes('true') ? '.' : `: ${held.join(', ')}.`))
    : data.diff && h('p.soft.small', {id: 'privacy'}, 'The diff holds no input or value of the baseline. Cases and corpora are quoted as they are written.');
}

const searchable = text => text.toLowerCase().replaceAll('\u2192', '->').replace(/\s+/g, ' ');

/** Splits a search into words and "quoted phrases". The last quote need not be closed yet. */
const termsOf = query => [...searchable(query).matchAll(/["\u201c\u201e]([^"\u201c\u201d]*)["\u201c\u201d]?|[^ "]+/g)]
  .map(([word, phrase]) => (phrase ?? word).trim()).filter(Boolean);

function textOf(element) {
  const texts = [];
  for (const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT); walker.nextNode();) {
    texts.push(walker.currentNode.data);
  }
  return texts.join(' ');
}

/** An item matches by its own text, and by the heading of the card that it is in. */
const words = new WeakMap();

function wordsOf(element) {
  if (!words.has(element)) {
    const card = element.closest('.card');
    const heading = card?.querySelector(':scope > h3');
    const texts = [card?.dataset.words ?? '', heading ? textOf(heading) : '', textOf(element), element.textContent];
    words.set(element, texts.map(searchable).join('\n'));
  }
  return words.get(element);
}

/** The folds that the filter has opened, to be closed when it is cleared. */
const unfolded = new Set();

function applyFilter() {
  const terms = termsOf(search.value);
  const strict = problemsOnly.ariaPressed === 'true';
  const active = strict || terms.length > 0;
  const items = [...document.querySelectorAll('.item')];
  for (const each of items) {
    each.hidden = (strict && !each.dataset.problem) || !terms.every(term => wordsOf(each).includes(term));
  }
  unfolded.forEach(group => group.open = false);
  unfolded.clear();
  for (const group of document.querySelectorAll('.group')) {
    group.hidden = active && !group.querySelector('.item:not([hidden])');
    if (active && !group.hidden && group.open === false) {
      group.open = true;
      unfolded.add(group);
    }
  }
  const shown = items.filter(each => !each.hidden).length;
  matches.textContent = active ? `${number(shown)} of ${number(items.length)}` : '';
  nothing.hidden = !active || shown > 0;
}

function toggleProblems() {
  problemsOnly.ariaPressed = problemsOnly.ariaPressed !== 'true';
  applyFilter();
}

/** A click on plain text focuses nothing, and yet says where the reader is. */
let clicked = null;
addEventListener('click', event => clicked = event.target);

/** Goes on from the focus or the last click, or else from the part of the page that is in view. */
function moveFocus(forwards) {
  const rows = [...document.querySelectorAll('summary, tr.item')].filter(row => row.checkVisibility());
  const top = Math.max(0, document.querySelector('header').getBoundingClientRect().bottom);
  const box = element => element.getBoundingClientRect();
  const here = [document.activeElement, clicked].find(each =>
    each?.closest?.('section') && !each.querySelector('summary, tr.item') && each.checkVisibility() && box(each).bottom > top && box(each).top < innerHeight);
  const side = forwards ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const start = here?.closest('summary, tr.item') ?? here;
  const isNext = row => start ? start.compareDocumentPosition(row) & side : forwards ? box(row).top >= top : box(row).bottom <= innerHeight;
  (forwards ? rows : rows.reverse()).find(isNext)?.focus();
}

function goTo({goal}) {
  const section = document.getElementById(goal);
  section.querySelector('h2').focus({preventScroll: true});
  section.scrollIntoView();
}

document.body.append(
  h('header', h('div', h('h1', document.title, h('span', ' \u00b7 solvi report')), matches, search, problemsOnly, themeButton())),
  h('main.stack',
    h('div.stack',
      h('nav', {'aria-label': 'Sections'}, sections.map(({goal, title, tone, figure, caption}) =>
        h(`a.card.${tone}`, {href: '#' + goal},
          h('h4.row', title, isEarlier(goal) && badge('quiet', 'earlier build')), h('strong', figure), h('span.soft.small', caption)))),
      privacy()),
    sections.length === 0 && h('p.soft', 'There is nothing to show.'),
    nothing, sections.map(sectionElement)),
  keyHelp(['/', 'filter'], ['j k', 'next, previous'], ['Enter', 'open'], ['1 2 \u2026', 'section'], ['p', 'problems only'], ['t', 'light or dark']));
document.title += ' \u00b7 solvi report';

onKeys({
  ...Object.fromEntries(sections.map((section, i) => [i + 1, () => goTo(section)])),
  '/': () => { search.focus(); search.select(); },
  'Escape': () => { search.value = ''; applyFilter(); },
  'j': () => moveFocus(true),
  'k': () => moveFocus(false),
  'p': toggleProblems,
  't': switchTheme,
});
