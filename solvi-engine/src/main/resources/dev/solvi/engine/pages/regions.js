// Sections for regions.json and compare.json.

const MAX_UNFOLDED = 3;
const MAX_NAMED = 5;

const isUncovered = region => region.covered_by?.length === 0;

function behaviour(value) {
  const only = isObject(value) && Object.keys(value).length === 1 && Object.keys(value)[0];
  return only === 'throws' ? `throws ${value.throws}` : only === 'refused' && value.refused === true ? 'is refused by the binder' : spell(value);
}

const conjunction = constraints => constraints.map((text, i) =>
  [i > 0 && h('span.soft', ' and '), constraints.length > 1 && text.includes(' || ') ? `(${text})` : text]);

/** A formula takes one line until its row is opened. */
const formula = (...content) => h('span.formula', content);

/** Names the first few of some texts that are short enough to read in passing, and counts the rest. */
function someOf(texts) {
  const named = texts.filter(text => text.length <= 48).slice(0, MAX_NAMED);
  const more = texts.length - named.length;
  return named.length > 0 && [': ', named.map((text, i) => [i > 0 && ', ', code(text)]), more > 0 && ` and ${number(more)} more`];
}

/** All that it takes to get the same answer again, as rows for pairs(). */
const exampleOf = ({model, given, clock}) => [['for example', code(spell(model))], ['given', given && code(spell(given))], ['at', clock && code(clock)]];

function regionItem(region, depth) {
  const own = region.constraints.slice(depth);
  const covered = region.covered_by;
  return item({problem: isUncovered(region)},
    [code([formula(own.length > 0 ? conjunction(own) : depth > 0 ? 'otherwise' : 'always'), h('span.soft', ' \u2192 '), formula(h('strong', region.invariant))]),
      covered && (covered.length > 0 ? badge('good', count(covered.length, 'case')) : badge('warn', 'no case')),
      h('span.aside', region.label_path)],
    pairs([['when', region.constraints.length > 0 && code(conjunction(region.constraints))], ...exampleOf(region),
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
    return h('details.group', {open: own.length <= MAX_UNFOLDED ? '' : null},
      h('summary', code(formula(conjunction(first.slice(depth, shared)))), h('span.aside', count(own.length, 'region'))),
      h('div.tree', regionTree(own, shared)));
  });
}

function limits(owner) {
  const some = (tone, noun, texts = []) => foldedIf(texts.length > MAX_UNFOLDED, badge(tone, `${number(texts.length)} ${noun}`), notices(tone, texts));
  return [
    owner.domain?.length > 0 && h('details.domain', h('summary.soft.small', 'The inputs that were considered'), h('pre.soft', owner.domain.join('\n'))),
    some('warn', 'places not followed', owner.gaps?.map(gap => `Not followed${gap.where ? ' at ' + gap.where : ''}: ${gap.why}`)),
    some('info', 'places unreachable', owner.unreachable?.map(each => `Unreachable at ${each.where}: ${each.condition || 'a condition is the same for every input'}`))];
}

function systemCard(system) {
  const {regions} = system;
  const answers = [...new Set(regions.map(region => region.invariant))];
  const uncovered = regions.filter(isUncovered).length;
  return h('div.card.stack.group',
    h('h3.row', system.name, system.complete ? badge('good', 'complete') : badge('warn', 'partial')),
    regions.length > 0 && h('p.gist', `${system.omitted?.regions ? 'The first ' : ''}${count(regions.length, 'region')}, with ${count(answers.length, 'answer')}`,
      someOf(answers), '.', uncovered > 0 && ` ${count(uncovered, 'region')} without a case.`),
    foldedIf(regions.length > MAX_UNFOLDED, 'Each region, with its condition and an example', h('div.root', regionTree(regions, 0))),
    limits(system), remainders(system, 'regions.json'));
}

function regionsSection(result) {
  const regions = result.systems.flatMap(system => system.regions);
  const omitted = sum(result.systems.map(system => system.omitted?.regions ?? 0));
  const uncovered = regions.filter(isUncovered).length;
  const complete = result.systems.every(system => system.complete);
  return {
    title: 'Regions',
    tone: result.systems.some(system => system.regions.length === 0 && !system.omitted?.regions) ? 'bad' : complete && uncovered + omitted === 0 ? 'good' : 'warn',
    figure: count(regions.length + omitted, 'region'),
    caption: `${complete ? 'complete' : 'partial'}; ${omitted > 0 ? 'at least ' : ''}${number(uncovered)} without a case`,
    body: [
      result.systems.map(systemCard),
      remainders(result, 'regions.json')],
  };
}

const VERDICTS = {
  'same-code': ['good', 'same code', 'the two builds do not differ'],
  equivalent: ['good', 'equivalent', 'no input tells the builds apart'],
  different: ['bad', 'different'],
  unknown: ['warn', 'unknown', 'no difference found, and none ruled out'],
};

/** Marks an answer as deleted or inserted; of an object, only the members that the other answer does not share. */
function marked(tag, value, other) {
  if (!isObject(value) || !isObject(other) || [value, other].some(each => Object.keys(each).length < 2)) {
    return code(h(tag, behaviour(value)));
  }
  return code(['{', Object.entries(value).map(([key, member], i) => [i > 0 && ', ',
    h(Object.hasOwn(other, key) && spell(member) === spell(other[key]) ? 'span.soft' : tag, `${spell(key)}: ${spell(member)}`)]), '}']);
}

/** Says how an answer moves; of an object, in the members that differ. */
function moves({old: was, new: is}) {
  if (!isObject(was) || !isObject(is) || spell(Object.keys(was)) !== spell(Object.keys(is))) {
    return [`${behaviour(was)} \u2192 ${behaviour(is)}`];
  }
  return Object.keys(was).filter(key => spell(was[key]) !== spell(is[key])).map(key => `${key} ${spell(was[key])} \u2192 ${spell(is[key])}`);
}

/** One line on a subject's changes. It leaves out the long conditions that they share. */
function gistOf(changes, common, isCut) {
  const plain = (changes.length === 1 ? changes[0].constraints : common).filter(text => text.length <= 32).slice(0, MAX_NAMED);
  const examples = someOf([...new Set(changes.flatMap(moves))].slice(0, 1));
  return h('p.gist', `${isCut ? 'The first ' : ''}${count(changes.length, 'kind')} of input with another answer`,
    plain.length > 0 && [changes.length > 1 ? ', all with ' : ', with ', code(conjunction(plain))], '.', examples && [' For example', examples, '.']);
}

/** What all of a subject's changes have in common is most likely the edit itself, so it is said once. */
function subjectCard({name, verdict}, changes, isCut) {
  const [tone, word] = VERDICTS[verdict];
  const common = changes.length < 2 ? [] : changes[0].constraints.filter(text => changes.every(each => each.constraints.includes(text)));
  const many = changes.length > MAX_UNFOLDED;
  const change = each => {
    const own = each.constraints.filter(text => !common.includes(text));
    return item({problem: true, open: !many},
      code(formula(own.length > 0 ? conjunction(own) : common.length > 0 ? 'otherwise' : 'always')),
      pairs([...exampleOf(each), ['was', marked('del', each.old, each.new)], ['now', marked('ins', each.new, each.old)]]));
  };
  const title = h('h3.row', name, badge(tone, word));
  return changes.length === 0 ? h('div.card.item', {'data-problem': tone !== 'good' || null}, title)
    : h('div.card.stack.group', {'data-words': [name, ...common].join(' ')}, title,
      gistOf(changes, common, isCut),
      foldedIf(many, 'Each kind of input, with an example and both answers', h('div.stack',
        common.length > 0 && h('p.notice.info.small', 'In each of these, ', code(conjunction(common))),
        h('div.list', changes.map(change)))));
}

function compareSection(result) {
  const [tone, figure, caption] = VERDICTS[result.verdict];
  const changes = new Map(groupBy(result.changes, each => each.subject));
  const passes = subject => VERDICTS[subject.verdict][0] === 'good';
  return {
    title: 'Compare', tone, figure,
    caption: caption ?? `on ${count(result.changes.length + (result.omitted?.changes ?? 0), 'kind')} of input`,
    body: [
      result.subjects.toSorted((a, b) => passes(a) - passes(b)).map(subject => subjectCard(subject, changes.get(subject.name) ?? [], result.omitted?.changes > 0)),
      limits(result),
      remainders(result, 'compare.json')],
  };
}
