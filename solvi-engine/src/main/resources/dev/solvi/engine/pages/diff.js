// Sections for diff.json and review.json.

const MAX_AXIS = 10;
const MAX_CHARTS = 24;
const WHY = {code: 'code changed', model: 'model changed', new: 'new step', unstable: 'unstable'};

const totalOf = groups => sum(groups.map(group => group.count));

/** Counts decisions by their old and new answer. The rarest of very many answers share a row and a column. */
function matrix(groups) {
  const axis = side => {
    const names = groupBy(groups, group => group[side]).sort(([, a], [, b]) => totalOf(b) - totalOf(a)).map(([name]) => name);
    const kept = names.slice(0, MAX_AXIS).sort();
    return {names: names.length > MAX_AXIS ? [...kept, '(other)'] : kept, of: group => kept.includes(group[side]) ? group[side] : '(other)'};
  };
  const [before, after] = [axis('old'), axis('new')];
  const cells = before.names.map(was => after.names.map(is => totalOf(groups.filter(group => before.of(group) === was && after.of(group) === is))));
  const isSame = (i, j) => groups.some(group => group.same && group.old === before.names[i] && group.new === after.names[j]);
  const most = Math.max(...cells.flatMap((row, i) => row.filter((n, j) => !isSame(i, j))));
  return h('div.scroll', h('table.matrix',
    h('thead', h('tr', h('th', 'was \u2193 now \u2192'), after.names.map(name => h('th', {scope: 'col'}, name)))),
    h('tbody', cells.map((row, i) => h('tr', h('th', {scope: 'row'}, before.names[i]),
      row.map((n, j) => n === 0 ? h('td.soft', '\u00b7') : isSame(i, j) ? h('td.soft', number(n)) : h('td', {style: `--heat: ${Math.round(12 + 36 * n / most)}%`}, number(n))))))));
}

function shifts(groups) {
  const bounds = groups[0].histogram.map(bin => bin.upTo);
  const bars = (direction, tone) => bounds.map((upTo, i) => ({
    tone,
    count: sum(groups.filter(group => group.new === direction).map(group => group.histogram[i].count)),
    words: `${direction} by ` + (upTo == null ? `over ${bounds[i - 1]}%` : `${bounds[i - 1] ?? 0} to ${upTo}%`),
    edge: direction === 'up' ? `+${upTo}` : i === 0 ? '0' : `\u2212${bounds[i - 1]}`}));
  const all = [...bars('down', 'warn').reverse(), ...bars('up', 'info')];
  const withheld = totalOf(groups) - totalOf(all);
  return [
    totalOf(all) > 0 && histogram(all),
    withheld > 0 && h('p.soft.small', `Not drawn: ${count(withheld, 'decision')} in bars of fewer than five, which could give a number away. solvi.showValues allows them.`)];
}

function questionCharts(groups, nameOf, impact) {
  const chart = (own, what, draw) => own.length > 0 &&
    h('div.card.stack.item', {'data-problem': own.some(group => !group.reason) || null},
      h('h3', nameOf(own[0]), h('span.soft.small', {style: 'font-weight: 400'}, '\u2002' + what)), draw(own));
  // A chart of "(text)" against "(text)" would only repeat the table.
  const isWithheld = group => group.old === group.new && /^\((text|list|object)\)$/.test(group.old);
  const questions = groupBy(groups, group => spell([group.system, group.question])).map(([, own]) => own).filter(own => !own.every(isWithheld));
  return [
    h('div.charts.group', questions.slice(0, MAX_CHARTS).map(own => [
      wholeMatrix(impact, own)
        ? chart(own, 'all answers, before and after', () => matrix(wholeMatrix(impact, own)))
        : chart(own.filter(group => !group.histogram), 'changed answers', matrix),
      chart(own.filter(group => group.histogram), 'shifts, in percent of the old number', shifts)])),
    remainder(questions.length - MAX_CHARTS, 'question', 'the table above')];
}

function catalogCard(catalog, groups) {
  const own = groups.filter(group => group.system === catalog.system);
  const causes = new Map(own.flatMap(group => group.causes).filter(cause => cause.name).map(cause => [cause.name, WHY[cause.why] ?? cause.why]));
  const gone = [...causes].filter(([, why]) => why === 'removed').map(([name]) => name);
  return own.length > 0 && h('div.card.stack.item', {'data-problem': own.some(group => !group.reason) || null},
    h('h3', `Where the changes start in ${catalog.system}`),
    graph(catalog.parts.filter(isObject), causes, new Set(own.map(group => String(group.question).split('.')[0]))),
    h('p.soft.small', causes.size > 0 ? 'Causes are filled, and red lines lead to the answers that changed. ' : 'No cause is known. ',
      'Dashes lead from a hard check to what it forces.', gone.length > 0 && ` Removed: ${gone.join(', ')}.`));
}

/** Says where a group lies and how exact that is, if it is known. */
const whereOf = group => group.there && h('div.small', 'where ', code(group.where.join(' && ')), h('span.soft', ` (${group.there.text})`));

function diffSection(result) {
  const groups = [...result.groups, ...result.acceptedGroups];
  const several = new Set(groups.map(group => group.system)).size > 1;
  const nameOf = group => (several ? group.system.replace(/.*\./, '') + ': ' : '') + group.question;
  const whole = new Map((result.decisions ?? []).map(decision => [decision.place, decision]));
  const examples = all => all.map((example, i) => example.includes(': ') ? h('div', code(example)) : [i > 0 && ', ', i > 0 ? example.replace(/^(record|line|row) /, '') : example]);
  const places = all => all.every(example => whole.has(placeOf(example))) ? all.map(placeOf) : all;
  return {
    title: 'Diff',
    tone: !result.ok ? 'bad' : result.changed + result.errors > 0 ? 'warn' : 'good',
    figure: result.faults.length > 0 ? 'failed' : result.changed === 0 && result.errors > 0 ? `${number(result.errors)} not re-run` : `${number(result.changed)} changed`,
    caption: `${count(result.read - result.filtered, 'decision')} of ${result.baseline}`,
    detail: result.newest && `, newest ${result.newest.slice(0, 16).replace('T', ' ')} UTC`,
    body: [
      impactSummary(result.impact),
      meter(['good', result.same, 'same'], ['bad', result.changed, 'changed'], ['info', result.accepted, 'accepted'],
        ['warn', result.errors, 'could not be re-run'], ['quiet', result.filtered, 'filtered out']),
      result.valuesRemoved && h('p.notice.info.small', 'The values that an earlier build allowed have been removed. To see them, run the diff again with solvi.showValues or solvi.by.'),
      notices('bad', result.faults), notices('warn', result.warnings),
      groups.length > 0 && card(null, table(['#Decisions', 'Question', 'Change', 'Cause', 'Such as'], groups.map(group => ({
        problem: !group.reason,
        cells: [[h('strong', number(group.count)), h('div.soft.small', shareOf(group.count, result.same + result.changed + result.accepted))], nameOf(group), [code(group.change.replace(' -> ', ' \u2192 ')), whereOf(group)],
          [group.causes.map(cause => h('div', cause.file || cause.why === 'library' ? code(cause.text) : cause.text)), group.reason && h('div', badge('info', 'accepted'), ' ', group.reason)], h('span.soft.small', examples(places(group.examples)))]})))),
      questionCharts(groups, nameOf, result.impact),
      impactFigures(result),
      result.catalogs.map(catalog => catalogCard(catalog, groups)),
      examplesCard(groups, whole, result.catalogs, nameOf),
      result.notRerun.length > 0 && card('Could not be re-run', table(['#Decisions', 'Why', 'Such as'],
        result.notRerun.map(each => ({problem: true, cells: [number(each.count), each.reason, h('span.soft.small', examples(each.examples))]})))),
      result.notes.length > 0 && notices('info', result.notes),
      remainders(result, 'diff.json'),
      result.advice.map(advice => h('pre.soft', advice))],
  };
}

function reviewSection(result) {
  const sides = ['old', 'new', 'both', 'neither', 'open'];
  return {
    title: 'Review',
    tone: result.old + result.neither > 0 ? 'warn' : 'good',
    figure: `${result.new} new, ${result.old} old`,
    caption: `preferred, of ${count(sum(sides.map(side => result[side])), 'decision')}`,
    body: [
      meter(['good', result.new, 'for the new answer'], ['bad', result.old, 'for the old'], ['info', result.both, 'both'],
        ['warn', result.neither, 'neither'], ['quiet', result.open, 'open']),
      card(null, table(['Cause', '#Old', '#New', '#Both', '#Neither', '#Open'],
        result.causes.map(each => ({problem: each.old + each.neither > 0, cells: [each.cause, ...sides.map(side => number(each[side]))]})))),
      remainders(result, 'review.json')],
  };
}
