// A diff's example decisions, whole, with the fields that lead to the change marked.

const placeOf = example => example.split(': ')[0];

/** The names in an edited line, in lower case, and those of the properties that it gets. */
function namesIn(cause) {
  const names = (cause.file ? cause.text.replace(/^\S+/, '') : '').match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? [];
  return new Set(names.flatMap(name => [name, name.replace(/^(get|is)(?=\p{Lu})/u, '')]).map(name => name.toLowerCase()));
}

/**
 * Returns the paths that feed a cause. Those of a catalog's step are all that it reads, also through other steps, or
 * only what its edited line names of that. Of any other code, they are the fields that its edited line names.
 */
function feeding(cause, parts, paths) {
  const names = namesIn(cause);
  const keysOf = path => path.replace(/\(.*\)|\[\d+]/gs, '').split('.');
  const named = some => some.filter(path => names.has(keysOf(path).at(-1).toLowerCase()));
  const namedOrAll = some => named(some).length > 0 ? named(some) : some;
  const step = parts.get(cause.name);
  if (!step) {
    return named(paths);
  }
  const reads = new Set(step.kind === 'external fact' ? [step.name] : namedOrAll(step.reads));
  for (const name of reads) {
    const part = parts.get(name);
    (part && part.kind !== 'external fact' ? part.reads : []).forEach(read => reads.add(read));
  }
  return [...reads].flatMap(name => namedOrAll(paths.filter(path => keysOf(path)[0] === name)));
}

function wholeExample({state, given, steps}, causes, parts) {
  const {'@watched': _, ...reads} = given ?? {};
  const rows = [...new Map([state ?? {}, reads].flatMap(each => leaves(each, '')).filter(([path]) => path))];
  const marked = new Set(causes.flatMap(cause => feeding(cause, parts, rows.map(([path]) => path))));
  const moved = Object.entries(steps ?? {}).filter(([, sides]) => Array.isArray(sides));
  return [
    rows.length > 0 && fields(rows, path => marked.has(path), 'feeds the cause'),
    moved.length > 0 && [h('h4', 'What changed'),
      pairs(moved.map(([name, [was, is]]) => [name, code([h('del', spell(was)), ' \u2192 ', h('ins', spell(is))])]))]];
}

/** Takes the decisions by their places. The first example of each of the first groups is open. */
function examplesCard(groups, decisions, catalogs, nameOf) {
  const items = groups.flatMap((group, rank) => {
    const parts = new Map(catalogs.find(each => each.system === group.system)?.parts.filter(isObject).map(part => [part.name, part]));
    return group.examples.map(placeOf).filter(place => decisions.has(place)).map((place, i) =>
      item({problem: !group.reason, open: rank < 3 && i === 0},
        [h('span', nameOf(group), ' ', code(group.histogram ? group.new : `${group.old} \u2192 ${group.new}`)), h('span.aside', place)],
        wholeExample(decisions.get(place), group.causes, parts)));
  });
  return items.length > 0 && card('Examples', h('div.list.examples', items.slice(0, 9)),
    items.length > 9 && foldedIf(true, count(items.length - 9, 'more example'), h('div.list.examples', items.slice(9))));
}
