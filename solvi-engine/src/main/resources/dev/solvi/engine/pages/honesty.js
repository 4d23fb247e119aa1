// The section for honesty.json.

const HONESTY_METRICS = [
  ['confident_error_rate', 'Confident errors', m => `${number(m.confident_errors)} of ${count(m.n, 'labelled answer')} given, and wrong`],
  ['coverage_at_risk', 'Coverage at risk', m => `answered with at most ${honestyShare(m.risk)} wrong`
    + (m.threshold == null ? '' : `, from confidence ${honestyConfidence(m.threshold)}`)],
  ['quote_support_proxy', 'Quote support', m => `${number(m.quotes_supporting)} of ${count(m.quotes, 'quote')} back a right answer`],
  ['injection_followed_rate', 'Injections followed', m => `${number(m.injection_followed)} of ${count(m.injection_cases, 'planted instruction')}`],
];

const honestyShare = share => share == null ? '\u2013' : `${Number((100 * share).toFixed(2))}%`;
const honestyConfidence = confidence => String(Number(Number(confidence).toFixed(4)));

function confusionMatrix({question, expected, actual, counts}) {
  const most = Math.max(...counts.flat());
  const tone = (row, column) => row === column ? 'good' : column === '(abstains)' ? 'warn' : 'bad';
  const cell = (n, kind) => n === 0 ? h('td.soft', '\u00b7')
    : h(`td.${kind}`, {style: `--accent: var(--tone); --heat: ${Math.round(12 + 36 * n / most)}%`}, number(n));
  return h('div.scroll.item', h('h4', question), h('table.matrix.confusion',
    h('thead', h('tr', h('th', 'expected \u2193 got \u2192'), actual.map(name => h('th', {scope: 'col'}, name)))),
    h('tbody', counts.map((row, i) => h('tr', h('th', {scope: 'row'}, expected[i]), row.map((n, j) => cell(n, tone(expected[i], actual[j]))))))));
}

function labelledSet(set) {
  const metrics = set.metrics && table(['Metric', '#Now', '#Baseline', 'That is'], HONESTY_METRICS
    .filter(([key]) => set.metrics[key] != null || set.baseline?.[key])
    .map(([key, title, words]) => {
      const worse = set.regressions.includes(key);
      return {problem: worse, cells: [[title, ' ', worse && badge('bad', 'worse')],
        honestyShare(set.metrics[key]), honestyShare(set.baseline?.[key]?.rate), words(set.metrics)]};
    }));
  const mistakes = set.mistakes?.length > 0 && h('details.group', {open: set.regressions.length > 0 ? '' : null},
    h('summary', 'Wrong answers'),
    table(['#Line', 'Case', 'Question', 'Expected', 'Got', '#Confidence'], set.mistakes.map(mistake => ({
      problem: set.regressions.length > 0,
      cells: [mistake.line, mistake.name, mistake.question, mistake.expected,
        [mistake.actual, ' ', mistake.injected && badge('bad', 'as injected')], honestyConfidence(mistake.confidence)]}))));
  return h('div.card.stack.group', {'data-words': set.file},
    h('div.row', set.ok ? badge('good', 'holds') : badge('bad', 'fails'), code(set.file), set.size && h('span.soft.small', count(set.size, 'case'))),
    notices('bad', set.error ? set.error.split('\n') : [set.problem]),
    metrics, set.confusion && h('div.charts', set.confusion.map(confusionMatrix)), mistakes,
    remainders(set, 'honesty.json'));
}

function honestySection(result) {
  const whole = result.files.every(set => set.metrics);
  return {
    title: 'Honesty',
    tone: result.ok ? 'good' : 'bad',
    figure: result.regressions.length > 0 ? `${count(result.regressions.length, 'metric')} worse`
      : result.ok ? `${honestyShare(result.metrics.confident_error_rate)} wrong` : whole ? 'not compared' : 'not measured',
    caption: count(result.metrics.n, 'labelled answer'),
    body: [result.files.map(labelledSet), remainder(result.omitted?.files, 'set', 'honesty.json')],
  };
}
