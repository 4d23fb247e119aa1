// Sections for regions.json and compare.json.

const isUncovered = region => region.covered_by?.length === 0;
const behaviour = value => isObject(value) && spell(Object.keys(value)) === '["throws"]' ? `throws ${value.throws}` : spell(value);
const conjunction = constraints => constraints.map((text, i) => [i > 0 && h('span.soft', ' and '), text]);

function regionItem(region, depth) {
  const own = region.constraints.slice(depth);
  const covered = region.covered_by;
  return item({problem: isUncovered(region)},
    [code([own.length > 0 ? conjunction(own) : depth > 0 ? 'otherwise' : 'always', h('span.soft', ' \u2192 '), h('strong', region.invariant)]),
      covered && (covered.length > 0 ? badge('good', count(covered.length, 'case')) : badge('warn', 'no case')),
      h('span.aside', region.label_path)],
    pairs([['when', region.constraints.length > 0 && code(conjunction(region.constraints))], ['for example', code(spell(region.model))],
      ['which gives', code(behaviour(region.model_eval))], ['covered by', covered?.join(', ')]]));
}

/** Regions that start with the same constraints share a branch, which holds all that they have in common. */
function regionTree(regions, depth) {
  return groupBy(regions, region => region.constraints[depth] ?? region).map(([, own]) => {
    if (own.length === 1) {
      return regionItem(own[0], depth);
    }
    const first = own[0].constraints;
    let shared = depth + 1;
    while (shared < first.length && own.every(region => region.constraints[shared] === first[shared])) {
      shared++;
    }
    return h('details.group', {open: own.length <= 40 || depth === 0 ? '' : null},
      h('summary', code(conjunction(first.slice(depth, shared))), h('span.aside', count(own.length, 'region'))),
      h('div.tree', regionTree(own, shared)));
  });
}

function limits(owner) {
  return [
    owner.domain?.length > 0 && h('p.soft.small', 'Where ', code(conjunction(owner.domain))),
    notices('warn', owner.gaps?.map(gap => `Not followed${gap.where ? ' at ' + gap.where : ''}: ${gap.why}`)),
    notices('info', owner.unreachable?.map(each => `Unreachable at ${each.where}: ${each.condition}`))];
}

function regionsSection(result) {
  const regions = result.systems.flatMap(system => system.regions);
  const omitted = sum(result.systems.map(system => system.omitted?.regions ?? 0));
  const uncovered = regions.filter(isUncovered).length;
  const complete = result.systems.every(system => system.complete);
  return {
    title: 'Regions',
    tone: result.ok === false ? 'bad' : complete && uncovered + omitted === 0 ? 'good' : 'warn',
    figure: count(regions.length + omitted, 'region'),
    caption: `${complete ? 'complete' : 'partial'}; ${omitted > 0 ? 'at least ' : ''}${number(uncovered)} without a case`,
    body: [
      result.systems.map(system => h('div.card.stack.group', {'data-words': system.name},
        h('h3.row', system.name, system.complete ? badge('good', 'complete') : badge('warn', 'partial')),
        limits(system), h('div.root', regionTree(system.regions, 0)), remainders(system, 'regions.json'))),
      remainders(result, 'regions.json')],
  };
}

const VERDICTS = {
  'same-code': ['good', 'same code', 'the two builds do not differ'],
  equivalent: ['good', 'equivalent', 'no input tells the builds apart'],
  different: ['bad', 'different'],
  unknown: ['warn', 'unknown', 'no difference found, and none ruled out'],
};

function compareSection(result) {
  const [tone, figure, caption] = VERDICTS[result.verdict];
  const change = (each, i) => item({problem: true, open: i < 3},
    code(each.constraints.length > 0 ? conjunction(each.constraints) : 'always'),
    pairs([['for example', code(spell(each.model))], ['was', code(h('del', behaviour(each.old)))], ['now', code(h('ins', behaviour(each.new)))]]));
  return {
    title: 'Compare', tone, figure,
    caption: caption ?? `on ${count(result.changes.length + (result.omitted?.changes ?? 0), 'kind')} of input`,
    body: [
      limits(result),
      groupBy(result.changes, each => each.subject).map(([subject, own]) =>
        h('div.card.stack.group', {'data-words': subject}, h('h3', subject), h('div.list', own.map(change)))),
      remainders(result, 'compare.json')],
  };
}
