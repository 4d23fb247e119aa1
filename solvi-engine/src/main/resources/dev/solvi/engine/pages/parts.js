// What the sections are made of. The filter shows or hides an "item", and a "group" with its items.

const badge = (tone, text) => h(`span.badge.${tone}`, text);
const code = text => h('code', text);
const notices = (tone, texts) => (texts ?? []).filter(Boolean).map(text => h(`p.notice.small.item.${tone}`, {'data-problem': tone === 'bad' || null}, text));
const card = (title, ...content) => h('div.card.stack.group', title && h('h3', title), content);
const isEarlier = goal => data[goal].ran < data.began;
const sum = numbers => numbers.reduce((total, n) => total + n, 0);

/** A row that opens. A problem stays when only problems are shown. */
function item({problem, open}, head, ...body) {
  return h('details.item', {open: open ? '' : null, 'data-problem': problem || null}, h('summary', head), h('div.stack', body));
}

/** Shows a few things as they are, and folds more away under a label. The filter opens the fold. */
const foldedIf = (many, label, content) => many ? h('details.group.more', h('summary.soft', label), content) : content;

/** Takes [tone, count, word] for each share of a whole. */
function meter(...shares) {
  const some = shares.filter(([, n]) => n > 0);
  return some.length > 0 && h('div',
    h('div.meter', {'aria-hidden': true}, some.map(([tone, n]) => h(`i.${tone}`, {style: `flex: ${Number(n)}`}))),
    h('p.legend.row.small', some.map(([tone, n, word]) => h(`span.${tone}`, `${number(n)} ${word}`))));
}

/** Takes [name, content] pairs, and leaves out those without content. */
function pairs(entries) {
  return h('dl.pairs', entries.filter(([, value]) => value).map(([name, value]) => [h('dt', name), h('dd', value)]));
}

/** A heading that starts with # is of a column of numbers. */
function table(headings, rows) {
  const kind = column => headings[column].startsWith('#') ? '.num' : '';
  return h('div.scroll', h('table',
    h('thead', h('tr', headings.map((text, column) => h('th' + kind(column), {scope: 'col'}, text.replace('#', ''))))),
    h('tbody', rows.map(({cells, problem}) => h('tr.item', {'data-problem': problem || null, tabindex: -1},
      cells.map((cell, column) => h('td' + kind(column), cell)))))));
}

/** Lays out [path, value] rows, a field to a line. A row that is marked says why. */
function fields(rows, isMarked, why) {
  return h('dl.fields', rows.map(([path, value]) => isMarked(path)
    ? h('div.deciding', h('dt', path), h('dd', h('mark', plainly(value)), ' ', badge('warn', why)))
    : h('div', h('dt', path), h('dd', plainly(value)))));
}

/** Says how many of a result file's items the page has no room for. */
function remainder(n, noun, file) {
  return n > 0 && h('p.soft.small', `and ${count(n, 'more ' + noun)}; all are in ${file}`);
}

function remainders(owner, file, ...except) {
  return Object.entries(owner.omitted ?? {}).filter(([key]) => !except.includes(key))
    .map(([key, n]) => h('p.soft.small', `and ${number(n)} more of "${key}"; all are in ${file}`));
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const each of items) {
    const key = keyOf(each);
    (groups.get(key) ?? groups.set(key, []).get(key)).push(each);
  }
  return [...groups];
}

const codeLine = (tone, n, sign, ...text) => h(`div.code.${tone}`, h('span', n), h('span', sign), h('span', text));

/** Draws the lines, by number, that lie near the marked ones, and folds the rest. */
function excerpt(lines, marked, context, draw) {
  const near = new Set(marked.flatMap(n => Array.from({length: 2 * context + 1}, (_, i) => n - context + i)));
  const shown = [...near].filter(n => n in lines).sort((a, b) => a - b);
  return shown.map((n, i) => [i > 0 && n > shown[i - 1] + 1 && codeLine('fold', '\u22ee', '', ''), draw(n, lines[n])]);
}
