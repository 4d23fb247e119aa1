// The blind review. The page knows the sides only as A and B.

const CHOICES = {A: 'A is right', B: 'B is right', both: 'Both are fine', neither: 'Neither'};
const KEYS = {A: 'a', B: 'b', both: 'o', neither: 'n'};
const STORED = 'solvi.review.' + data.review;

const verdicts = data.items.map(() => ({choice: null, note: ''}));
let current = 0;
let unsaved = false;

const progress = h('span.soft.small', {id: 'progress', role: 'status'});
const message = h('div', {id: 'message', role: 'alert', hidden: ''});
const sheet = h('div.stack');
const steps = h('nav.steps', {'aria-label': 'Decisions'});
const picker = h('input', {type: 'file', accept: '.json', hidden: '', change: load});

function tell(tone, text) {
  message.hidden = false;
  message.replaceChildren(h(`p.notice.${tone}`, text));
}

function asFile() {
  const lines = verdicts.map(({choice, note}, i) => (choice || note) && JSON.stringify({item: i + 1, choice, note: note || undefined})).filter(Boolean);
  return `{"version": ${data.version}, "review": "${data.review}", "verdicts": [\n${lines.map(line => '  ' + line).join(',\n')}\n]}\n`;
}

/** Takes a file's verdicts, all or none, and returns how many. Those that it lacks stay as they are. */
function adopt(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    throw new Error('it is not JSON');
  }
  if (!Array.isArray(file?.verdicts) || file.version !== data.version) {
    throw new Error(`it is not a file of verdicts in format version ${data.version}`);
  }
  if (file.review !== data.review) {
    throw new Error(`it belongs to review ${file.review}, and this is ${data.review}`);
  }
  if (!file.verdicts.every(each => Number.isInteger(each?.item) && verdicts[each.item - 1] && (each.choice == null || Object.hasOwn(CHOICES, each.choice)))) {
    throw new Error('it has an unknown item or choice');
  }
  for (const {item, choice, note} of file.verdicts) {
    verdicts[item - 1] = {choice: choice ?? verdicts[item - 1].choice, note: String(note ?? verdicts[item - 1].note)};
  }
  return file.verdicts.length;
}

function remember() {
  unsaved = !storage.write(STORED, asFile());
  if (unsaved) {
    tell('warn', 'This browser keeps nothing for this page. Save the verdicts before you close it.');
  }
}

function save() {
  const url = URL.createObjectURL(new Blob([asFile()], {type: 'application/json'}));
  h('a', {href: url, download: data.file}).click();
  unsaved = false;
  tell('good', `Saved as ${data.file}. Send it to whoever gave you this page, or load it here to go on.`);
}

async function load() {
  const [file] = picker.files;
  try {
    tell('good', `Loaded ${count(adopt(await file.text()), 'verdict')} from ${file.name}.`);
    remember();
    show(nextOpen(0) ?? 0);
  } catch (error) {
    tell('bad', `${file.name} was not loaded: ${error.message}.`);
  }
  picker.value = '';
}

const nextOpen = from => verdicts.map((_, i) => (from + i) % verdicts.length).find(i => !verdicts[i].choice);

function choose(choice) {
  verdicts[current].choice = choice;
  message.hidden = true;
  if (nextOpen(current) == null) {
    tell('good', 'Every decision has a verdict. Save them, and send the file back.');
  }
  remember();
  show(nextOpen(current) ?? current);
}

/** Returns [path, value] for each leaf of an input. */
function leaves(value, path) {
  const nested = isObject(value) || (Array.isArray(value) && value.some(isObject));
  const members = nested ? Object.entries(value) : [];
  return members.length === 0 ? [[path, value]]
    : members.flatMap(([key, member]) => leaves(member, Array.isArray(value) ? `${path}[${key}]` : path ? `${path}.${key}` : key));
}

/** Text goes without quotes unless it could then be taken for something else. */
const plainly = value => typeof value === 'string' && /^(?!null$|true$|false$|-?[\d.]+$)\S(.*\S)?$/s.test(value) ? value : spell(value);

function inputCard({input, subject}) {
  const state = leaves(input.state, '');
  const given = input.given ? leaves(input.given, '').filter(fact => !state.some(each => spell(each) === spell(fact))) : [];
  const rows = [...state, ...given, ...(input.clock ? [['(decided at)', input.clock]] : [])];
  return h('div.card.stack.input', h('h3', 'The input'),
    h('table', h('tbody', rows.map(([path, value]) => h('tr', h('th', {scope: 'row'}, path), h('td', plainly(value)))))),
    h('p.soft.small', subject));
}

function answersTable({answers}, choice) {
  const cell = (side, classes, span) => h(`td.${classes}`, {colspan: span}, side.none ? h('em', side.none) : plainly(side.value));
  const lit = name => choice === name || choice === 'both' ? 'chosen' : '';
  return h('table.answers',
    h('thead', h('tr', h('th'), ['A', 'B'].map(name => h(`th.${lit(name)}`, {scope: 'col'}, name)))),
    h('tbody',
      answers.filter(each => !each.same).map(each => h('tr.differs', h('th', {scope: 'row'}, each.question), cell(each.a, lit('A')), cell(each.b, lit('B')))),
      answers.filter(each => each.same).map(each => h('tr', h('th', {scope: 'row'}, each.question), cell(each.same, 'soft'), cell(each.same, 'soft')))));
}

function show(index) {
  current = Math.max(0, Math.min(verdicts.length - 1, index));
  const [item, verdict] = [data.items[current], verdicts[current]];
  const note = h('textarea', {rows: 2, placeholder: 'Why? Optional; write it before you choose', 'aria-label': 'Note',
    input: () => { verdict.note = note.value; remember(); }});
  note.value = verdict.note;
  sheet.replaceChildren(
    h('div.row', h('h2', {tabindex: -1}, `Decision ${current + 1} of ${verdicts.length}`),
      h('button.push', {click: () => show(current - 1), disabled: current === 0 ? '' : null}, '\u2190 Previous'),
      h('button', {click: () => show(current + 1), disabled: current === verdicts.length - 1 ? '' : null}, 'Next \u2192')),
    h('div.sheet', inputCard(item),
      h('div.card.stack', h('h3', 'Which answer is right?'), answersTable(item, verdict.choice), note,
        h('div.choices', Object.entries(CHOICES).map(([choice, words]) =>
          h('button', {'data-choice': choice, 'aria-pressed': verdict.choice === choice, click: () => choose(choice)}, words, h('kbd', KEYS[choice])))))));
  steps.replaceChildren(...verdicts.map(({choice}, i) => h(`button.${choice ? 'done' : ''}`,
    {click: () => show(i), tabindex: -1, 'aria-current': i === current, title: CHOICES[choice] ?? 'open'}, i + 1)));
  progress.textContent = `${verdicts.filter(each => each.choice).length} of ${verdicts.length} judged`;
  sheet.querySelector('h2').focus({preventScroll: sheet.getBoundingClientRect().top >= 0});
}

document.body.append(
  h('header', h('div', h('h1', document.title, h('span', ' \u00b7 blind review')), progress,
    h('button', {click: () => picker.click()}, 'Load'), h('button.primary', {click: save}, 'Save verdicts'), themeButton(), picker)),
  h('main.stack', message, sheet, steps,
    h('p.soft.small', 'Two versions of the code answered each input. Which of them is A changes from one decision to the next. ',
      'You can stop at any time, and this browser will go on where you left off. The page holds production data.')),
  keyHelp(['a b o n', 'choose'], ['\u2190 \u2192', 'move'], ['w', 'write a note'], ['s', 'save'], ['l', 'load'], ['t', 'light or dark']));
document.title += ' \u00b7 blind review';

function resume(text) {
  try {
    adopt(text);
  } catch {
    // Nothing was stored, or nothing of use.
  }
}

resume(storage.read(STORED));
show(nextOpen(0) ?? 0);

// A second tab must not write over the verdicts of this one.
addEventListener('storage', event => event.key === STORED && (resume(event.newValue), show(current)));
addEventListener('beforeunload', event => unsaved && event.preventDefault());
onKeys({
  // A key that is held down must not judge decisions unseen.
  ...Object.fromEntries(Object.entries(KEYS).map(([choice, key]) => [key, event => event.repeat || choose(choice)])),
  ArrowLeft: () => show(current - 1),
  ArrowRight: () => show(current + 1),
  w: () => sheet.querySelector('textarea').focus(),
  s: save,
  l: () => picker.click(),
  t: switchTheme,
});
