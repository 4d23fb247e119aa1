// The blind review. The page knows the sides only as A and B.

const CHOICES = {A: 'A is right', B: 'B is right', both: 'Both are fine', neither: 'Neither'};
const KEYS = {A: 'a', B: 'b', both: 'o', neither: 'n'};
const STORED = 'solvi.review.' + data.review;

const verdicts = data.items.map(() => ({choice: null, note: ''}));
let current = 0;
let unsaved = false;

/** The choices as they were before each change, and the decision that was shown then. */
const undoable = [];

/** What has been typed outside the note. One choice's key proposes a verdict; more is text. */
let typed = {text: '', at: 0};

const progress = h('span.soft.small', {id: 'progress', role: 'status'});
const message = h('div', {id: 'message', role: 'alert', hidden: ''});
const sheet = h('div.stack');
const steps = h('nav.steps', {'aria-label': 'Decisions'});
const undoButton = h('button', {click: once(undo), title: 'Take the last verdict back (Ctrl+Z)'}, 'Undo');
const picker = h('input', {type: 'file', accept: '.json', hidden: '', change: load});

/** The second click of a double click would act on what the first has only just brought up. */
function once(action) {
  return event => event.detail > 1 || action();
}

function tell(tone, ...content) {
  message.hidden = false;
  message.replaceChildren(h(`p.notice.${tone}`, content));
}

function asFile() {
  const lines = verdicts.map(({choice, note}, i) => (choice || note) && JSON.stringify({item: i + 1, choice, note: note || undefined})).filter(Boolean);
  return `{"version": ${data.version}, "review": "${data.review}", "verdicts": [\n${lines.map(line => '  ' + line).join(',\n')}\n]}\n`;
}

/** Returns a file's verdicts, or throws if any of it is not for this review. */
function verdictsIn(text) {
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
  return file.verdicts.map(({item, choice, note}) => ({index: item - 1, choice: choice ?? null, note: String(note ?? '')}));
}

/** Keeps a change. Whatever was said before it, such as "Saved", no longer holds. */
function remember() {
  message.hidden = true;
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

/** Fills in what is open here. A verdict that differs may be older or newer, so the reviewer decides. */
function merge(loaded, name) {
  const differing = loaded.filter(({index, choice}) => choice && verdicts[index].choice && verdicts[index].choice !== choice);
  change(() => loaded.forEach(({index, choice, note}) => {
    const own = verdicts[index];
    own.choice ??= choice;
    own.note = note.includes(own.note) ? note : own.note.includes(note) ? own.note : `${own.note}\n${note}`;
  }));
  show(nextOpen(0) ?? 0);
  const overwrite = () => {
    change(() => differing.forEach(({index, choice}) => verdicts[index].choice = choice));
    show(current);
  };
  tell(differing.length > 0 ? 'warn' : 'good', `Loaded ${count(loaded.length - differing.length, 'verdict')} from ${name}.`,
    differing.length > 0 && [` Kept yours where the file has another: decision ${differing.map(each => each.index + 1).join(', ')}. `,
      h('button', {click: overwrite}, "Take the file's")]);
}

async function load() {
  const [file] = picker.files;
  try {
    merge(verdictsIn(await file.text()), file.name);
  } catch (error) {
    tell('bad', `${file.name} was not loaded: ${error.message}.`);
  }
  picker.value = '';
}

const nextOpen = from => verdicts.map((_, i) => (from + i) % verdicts.length).find(i => !verdicts[i].choice);

function change(edit) {
  undoable.push({index: current, choices: verdicts.map(each => each.choice)});
  edit();
  remember();
}

function choose(choice) {
  change(() => verdicts[current].choice = choice);
  if (nextOpen(current) == null) {
    tell('good', 'Every decision has a verdict. Save them, and send the file back.');
  }
  show(nextOpen(current) ?? current);
}

function undo() {
  const last = undoable.pop();
  if (last) {
    last.choices.forEach((choice, i) => verdicts[i].choice = choice);
    remember();
    show(last.index);
  }
}

const proposed = () => Object.keys(KEYS).find(choice => KEYS[choice] === typed.text.toLowerCase());

function setTyped(text) {
  typed = {text, at: performance.now()};
  for (const button of sheet.querySelectorAll('[data-choice]')) {
    const isProposed = button.dataset.choice === proposed();
    button.classList.toggle('proposed', isProposed);
    button.querySelector('kbd').textContent = isProposed ? 'Enter' : KEYS[button.dataset.choice];
  }
}

function writeNote(text) {
  const note = sheet.querySelector('textarea');
  note.focus();
  if (text) {
    note.value += (note.value && ' ') + text;
    note.dispatchEvent(new Event('input'));
  }
}

const COMMANDS = {w: () => writeNote(''), s: save, l: () => picker.click(), t: switchTheme};

/** No letter casts a verdict by itself, so words that miss the note field cast none: they go into it. */
function onTyping(event) {
  const {key} = event;
  if (event.target.matches('textarea') || event.altKey) {
    return;
  }
  // A command's key begins a word only if the next one follows as in typing.
  const before = proposed() || performance.now() - typed.at < 700 ? typed.text : '';
  if (event.ctrlKey || event.metaKey) {
    if (key.toLowerCase() === 'z' && !event.shiftKey && !event.repeat) {
      undo();
    }
  } else if (key === 'Enter' && proposed()) {
    event.preventDefault();
    choose(proposed());
  } else if (key === 'Escape' || key === 'Backspace') {
    setTyped('');
  } else if (key.length === 1 && !event.repeat && (before || key !== ' ')) {
    event.preventDefault();
    setTyped(before + key);
    if (!proposed()) {
      (COMMANDS[typed.text.toLowerCase()] ?? (() => writeNote(typed.text)))();
    }
  }
}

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
    focus: () => setTyped(''), input: () => { verdict.note = note.value; remember(); }});
  note.value = verdict.note;
  sheet.replaceChildren(
    h('div.row', h('h2', {tabindex: -1}, `Decision ${current + 1} of ${verdicts.length}`),
      h('button.push', {click: () => show(current - 1), disabled: current === 0 ? '' : null}, '\u2190 Previous'),
      h('button', {click: () => show(current + 1), disabled: current === verdicts.length - 1 ? '' : null}, 'Next \u2192')),
    h('div.sheet', inputCard(item),
      h('div.card.stack', h('h3', 'Which answer is right?'), answersTable(item, verdict.choice), note,
        h('div.choices', Object.entries(CHOICES).map(([choice, words]) =>
          h('button', {'data-choice': choice, 'aria-pressed': verdict.choice === choice, click: once(() => choose(choice))}, words, h('kbd', KEYS[choice])))))));
  setTyped('');
  undoButton.disabled = undoable.length === 0;
  steps.replaceChildren(...verdicts.map(({choice}, i) => h(`button.${choice ? 'done' : ''}`,
    {click: () => show(i), tabindex: -1, 'aria-current': i === current, title: CHOICES[choice] ?? 'open'}, i + 1)));
  progress.textContent = `${verdicts.filter(each => each.choice).length} of ${verdicts.length} judged`;
  sheet.querySelector('h2').focus({preventScroll: sheet.getBoundingClientRect().top >= 0});
}

document.body.append(
  h('header', h('div', h('h1', document.title, h('span', ' \u00b7 blind review')), progress,
    undoButton, h('button', {click: () => picker.click()}, 'Load'), h('button.primary', {click: save}, 'Save verdicts'), themeButton(), picker)),
  h('main.stack', sheet, steps,
    h('p.soft.small', 'Two versions of the code answered each input. Which of them is A changes from one decision to the next. ',
      'You can stop at any time, and this browser will go on where you left off. The page holds production data.'),
    message),
  keyHelp(['a b o n', 'choose'], ['Enter', 'confirm'], ['Ctrl+Z', 'undo'], ['\u2190 \u2192', 'move'], ['w', 'write a note'], ['s', 'save'], ['l', 'load'], ['t', 'light or dark']));
document.title += ' \u00b7 blind review';

function resume(text) {
  try {
    const stored = verdictsIn(text);
    verdicts.forEach(each => Object.assign(each, {choice: null, note: ''}));
    stored.forEach(({index, choice, note}) => Object.assign(verdicts[index], {choice, note}));
  } catch {
    // Nothing was stored, or nothing of use.
  }
}

resume(storage.read(STORED));
show(nextOpen(0) ?? 0);

// A second tab must not write over the verdicts of this one.
addEventListener('storage', event => {
  if (event.key === STORED) {
    resume(event.newValue);
    undoable.length = 0;
    message.hidden = true;
    show(current);
  }
});
addEventListener('beforeunload', event => unsaved && event.preventDefault());
addEventListener('keydown', onTyping);
onKeys({ArrowLeft: () => show(current - 1), ArrowRight: () => show(current + 1)});
