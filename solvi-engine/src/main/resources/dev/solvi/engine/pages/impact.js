// The figures of a diff: its three sentences, and its tables with their bars.

const MAX_BARS = 12;

/** Rounds a share as the tables do. */
function shareOf(n, all) {
  const percent = 100 * n / all;
  const text = percent.toLocaleString('en-US', percent < 1 ? {maximumSignificantDigits: 2} : {maximumFractionDigits: 1});
  return text === '100' && n < all ? 'over 99.9%' : text + '%';
}

function impactSummary(impact) {
  return impact && h('div.card.brief', impact.summary.map(sentence => h('p', sentence)));
}

/** Returns all cells of a question's matrix, unless its groups name answers that the matrix does not. */
function wholeMatrix(impact, groups) {
  const cells = impact?.answers.find(each => each.system === groups[0].system && each.question === groups[0].question)?.matrix.filter(isObject);
  const isIn = group => cells.some(cell => cell.old === group.old && cell.new === group.new && cell.old !== cell.new);
  return cells && groups.every(isIn) && cells.map(cell => ({...cell, same: cell.old === cell.new}));
}

/** Draws the share of changed decisions in the segments of one field. */
function segmentBars(field, segments) {
  const own = segments.filter(each => Object.keys(each.by).length === 1 && field in each.by && each.changed != null);
  const share = each => each.changed / each.read;
  const highest = new Set([...own].sort((a, b) => share(b) - share(a)).slice(0, MAX_BARS));
  const most = Math.max(...own.map(share));
  return own.length > 1 && most > 0 && h('div.card.stack.item',
    h('h3', field, h('span.soft.small', {style: 'font-weight: 400'}, '\u2002share of decisions that change')),
    h('div.bars', own.filter(each => highest.has(each)).map(each => [
      h('span', each.by[field]),
      h('span', h('i', {style: `width: ${100 * share(each) / most}%`})),
      h('span.num', shareOf(each.changed, each.read))])));
}

function impactFigures({impact, segments}) {
  const figures = ({title, head, rows, note}) => h('div.card.stack.group.figures' + (head.length > 4 || head[0].startsWith('#') ? '.wide' : ''), h('h3', title),
    rows.length > 0 && table(head, rows.filter(Array.isArray).map(cells => title === 'Limits'
      ? {problem: cells[1] !== 'kept', cells: [code(cells[0]), badge(cells[1] === 'kept' ? 'good' : 'bad', cells[1]), cells[2]]}
      : {cells: cells.map(cell => cell === 'hidden' ? h('span.soft', cell) : cell)})),
    note && h('p.soft.small', note));
  const bars = (impact?.by ?? []).map(field => segmentBars(field, segments)).filter(Boolean);
  return impact && [
    bars.length > 0 && h('div.charts.group', bars),
    impact.tables.length > 0 && h('div.charts.group', impact.tables.map(figures)),
    remainder(impact.omitted?.tables, 'table', 'diff.json')];
}
