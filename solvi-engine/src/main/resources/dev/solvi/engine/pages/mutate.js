// The section for mutate.json.

const FATES = {survived: 'bad', uncovered: 'warn', stopped: 'warn', equivalent: 'quiet', timeout: 'good', killed: 'good'};
const SOLVED = {
  case: ['info', 'the solver found a case'],
  equivalent: ['quiet', 'equivalent in the domain'],
  unknown: ['quiet', 'the solver cannot tell'],
};

const isAlive = mutant => ['survived', 'uncovered', 'stopped'].includes(mutant.status);

function mutantItem(mutant) {
  return item({problem: isAlive(mutant)},
    [badge(FATES[mutant.status], mutant.status), code(mutant.change), SOLVED[mutant.solved] && badge(...SOLVED[mutant.solved])],
    pairs([['in', code(mutant.method)], ['killed by', mutant.killedBy], ['why', mutant.why],
      [mutant.solved === 'case' ? 'new case' : 'the solver', mutant.solution && code(mutant.solution)],
      ['reached by', mutant.reachedBy > 0 && count(mutant.reachedBy, 'case')], ['id', code(mutant.id)]]));
}

/** A line with its mutants below it, folded away unless one of them lives. */
function mutatedLine(n, text, mutants) {
  const fates = Object.keys(FATES);
  mutants.sort((a, b) => fates.indexOf(a.status) - fates.indexOf(b.status));
  const tally = groupBy(mutants, mutant => mutant.status).map(([status, own]) => badge(FATES[status], `${own.length} ${status}`));
  return h('details.line.group', {open: isAlive(mutants[0]) ? '' : null},
    h('summary', codeLine(isAlive(mutants[0]) ? FATES[mutants[0].status] : '', n, '\u203a', text, tally)),
    h('div.mutants', mutants.map(mutantItem)));
}

function mutatedFile(path, mutants, listing) {
  const byLine = new Map(groupBy(mutants, mutant => mutant.line));
  const lines = listing ?? Object.fromEntries(mutants.map(mutant => [mutant.line, mutant.source ?? '']));
  const alive = mutants.filter(isAlive).length;
  return h('details.card.group', {open: alive > 0 ? '' : null, 'data-words': path, style: 'padding-block: 6px'},
    h('summary', alive > 0 ? badge('bad', `${number(alive)} alive`) : badge('good', 'none alive'), code(path), h('span.aside', count(mutants.length, 'mutant'))),
    h('div.listing', {style: 'margin: 4px 0 12px'},
      excerpt(lines, [...byLine.keys()], 2, (n, text) => byLine.has(n) ? mutatedLine(n, text, byLine.get(n)) : codeLine('', n, '', text))));
}

function mutateSection(result) {
  const statuses = {survived: 0, uncovered: 0, stopped: 0, ...result.statuses};
  const alive = statuses.survived + statuses.uncovered + statuses.stopped;
  const files = groupBy(result.mutants, mutant => mutant.listing ?? mutant.method.replace(/#.*/, ''))
    .sort(([, a], [, b]) => b.some(isAlive) - a.some(isAlive));
  return {
    title: 'Mutants',
    tone: !result.ok ? 'bad' : alive > 0 ? 'warn' : 'good',
    figure: `${Number(result.score)}% killed`,
    caption: `${number(alive)} of ${count(sum(Object.values(statuses)), 'mutant')} alive`,
    detail: result.leftOut > 0 && `; ${number(result.leftOut)} more left out`,
    body: [
      meter(...Object.entries(FATES).reverse().map(([status, tone]) => [tone, statuses[status], status])),
      notices('warn', result.staleNotes),
      files.map(([path, mutants]) => mutatedFile(path, mutants, result.listings[mutants[0].listing])),
      remainder(result.omitted?.mutants, 'mutant', 'mutate.json')],
  };
}
