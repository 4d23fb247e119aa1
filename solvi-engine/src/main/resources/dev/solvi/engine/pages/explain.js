// An explanation: its variants, their paths on the source, and a model's heat maps.

function changeList(changes) {
  const side = (change, which) => change.absent === which ? 'absent' : spell(change[which]);
  const words = change => !isObject(change) ? change : change.hidden ? `another ${change.path}` : [
    change.path, ' ', h('del', side(change, 'from')), ' \u2192 ', h('ins', side(change, 'to')),
    'edge' in change && h('span.soft', ` (not yet with ${spell(change.edge)})`)];
  const shown = changes.slice(0, 6).map((change, i) => [i > 0 && ', ', words(change)]);
  return changes.length === 0 ? h('span', 'the same input') : code([shown, changes.length > 6 && ', and more']);
}

const MARKS = {original: ['bad', '\u2212'], variant: ['good', '+'], both: ['', '\u00b7'], fold: ['fold', '\u22ee']};

const stepList = steps => h('div.listing', steps.filter(Array.isArray).map(([mark, text]) => codeLine(MARKS[mark][0], '', MARKS[mark][1], text)));

/** Marks, in each file, the lines that only one of the two runs went through. */
function pathOnSource(variant) {
  const steps = variant.path.filter(Array.isArray);
  const files = groupBy(steps.filter(step => step.length > 2), step => step[2]).map(([path, own]) => {
    const draw = (n, text) => {
      const marks = own.filter(step => step[3] === n).map(step => step[0]);
      const apart = [...new Set(marks.filter(mark => mark !== 'both'))];
      const [tone, sign] = apart.length > 1 ? ['warn', '\u00b1'] : MARKS[apart[0] ?? marks[0]] ?? ['', ''];
      return codeLine(tone, n, sign, text, `${path.split('/').pop()}:${n}` === variant.parting && badge('info', 'the paths part here'));
    };
    return h('div.listing',
      h('div.row', code(path), h('del', '\u2212 the input only'), h('ins', '+ the variant only')),
      excerpt(data.explain.listings[path], own.map(step => step[3]), 2, draw));
  });
  return files.length === 0 ? stepList(steps) : [files, h('details', h('summary.soft.small', 'Step by step'), stepList(steps))];
}

/** Shows where two runs differ although they go through the same lines. */
function parting({parting, partsAt: [path, line] = []}) {
  const draw = (n, text) => n === line ? codeLine('info', n, '', text, badge('info', 'the paths part here')) : codeLine('', n, '', text);
  return path ? h('div.listing', h('div.row', code(path)), excerpt(data.explain.listings[path], [line], 2, draw))
    : h('p.soft.small', 'The paths part at ', code(parting));
}

const isOnTheSamePath = variant => Number(variant.distance) === 0 && variant.loss == null;

function variantRow(variant, label, open) {
  const passes = !variant.outcome || variant.passes;
  return h('details', {open: open ? '' : null},
    h('summary', !label && (passes ? badge('good', 'passes with') : badge('bad', 'fails with')),
      h('span', label && h('span.soft.small', `${label}: `), variant.test && [variant.test, ': '], changeList(variant.changes)),
      h('span.aside.num', isOnTheSamePath(variant) ? 'on the same path' : `distance ${Number(Number(variant.distance).toPrecision(4))}`)),
    h('div.stack',
      variant.outcome !== '' && h('p.small', variant.outcome),
      variant.source && stepList(variant.source),
      variant.path.length > 0 ? pathOnSource(variant) : variant.loss == null && !variant.parting && h('p.soft.small', 'It runs the same lines.'),
      variant.parting && variant.path.every(step => step.length < 3) && parting(variant)));
}

function heatmaps(vector, variants) {
  const figure = (changes, caption) => h('figure', heatmap(vector, changes), h('figcaption', caption));
  const loss = value => h('div.soft', `loss ${Number(Number(value).toPrecision(3))}`);
  return h('div.stack',
    h('div.row.heatmaps', figure([], ['the input', loss(vector.loss)]),
      variants.map(each => figure(each.changes, [each.passes ? badge('good', 'passes') : badge('bad', 'fails'), each.loss != null && loss(each.loss)]))),
    h('p.legend.row.small', h('span.info', 'raised'), h('span.warn', 'lowered'), h('span.quiet', `${vector.name} as given`)));
}

const withoutArguments = path => path.replace(/\(.*\)/s, '');
const isWithin = (path, outer) => path === outer || path.startsWith(outer + '.') || path.startsWith(outer + '[');

function explanation(found) {
  const variants = [...found.passing.map(each => ({...each, passes: true})), ...found.failing].filter(each => isObject(each) && !each.repeats);
  const isTurning = each => spell(each.changes) === spell(found.turning?.changes) && each.test === found.turning.test;
  const ordered = [...variants.filter(isTurning), ...variants.filter(each => !isTurning(each))];
  const turned = (found.turning?.changes ?? []).filter(isObject).map(change => withoutArguments(change.path));
  const decides = path => turned.some(each => isWithin(path, each) || isWithin(each, path));
  const {'@given': reads, ...state} = found.input ?? {};
  return [
    found.input && [h('h4', 'The input'), fields([state, reads].filter(Boolean).flatMap(each => leaves(each, '')).filter(([path]) => path),
      path => decides(withoutArguments(path)), 'decides')],
    found.tries > 0 && h('h4', found.turning ? `The nearest of ${count(found.tries, 'variant')}` : `None of ${count(found.tries, 'variant')} ${found.ok ? 'fails' : 'passes'}`),
    found.vector && heatmaps(found.vector, ordered),
    h('div.list', ordered.map(each => variantRow(each, null, isTurning(each))), found.fallbacks.map(each => variantRow(each, each.label))),
    !found.vector && ![...ordered, ...found.fallbacks].every(isOnTheSamePath) &&
      h('p.small.soft', 'A distance counts the lines that only the input or only the variant runs, and 10 for each such method.'),
    found.irrelevant.length > 0 && h('p.small.soft', 'Made no difference: ', code(found.irrelevant.join(', '))),
    found.notes.map(note => h('p.small.soft', note))];
}

function explainSection(result) {
  const own = result.explanations.filter(each => !told.has(each));
  const more = result.omitted?.explanations ?? 0;
  return own.length + more > 0 && {
    title: 'Explanations',
    tone: 'info',
    figure: `${number(own.length + more)} explained`,
    caption: count(sum(own.map(each => each.tries)), 'variant') + ' tried',
    body: card(null, h('div.list', own.map((each, i) => item({problem: !each.ok, open: i < 3},
      [each.ok ? badge('good', 'passes') : badge('bad', 'fails'), h('span', each.name), h('span.aside', each.place)],
      each.outcome !== '' && h('pre.notice.bad', each.outcome),
      explanation(each)))), remainder(more, 'explanation', 'explain.json')),
  };
}
