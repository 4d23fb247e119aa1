/** A number that JavaScript would round or respell, such as 9007199254740993 or 40.00. */
class Exact {
  constructor(text) { this.text = text; }
  toString() { return this.text; }
  valueOf() { return Number(this.text); }
}

function parseExactly(json) {
  const tag = '\u0000exact';
  const marked = json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g, token =>
    token[0] === '"' || String(Number(token)) === token ? token : JSON.stringify({[tag]: token}));
  return JSON.parse(marked, (key, value) => typeof value?.[tag] === 'string' ? new Exact(value[tag]) : value);
}

const data = parseExactly(document.getElementById('data').textContent);

/** Shows as escapes the characters that are invisible, or would reorder the text around them. */
const printable = text => String(text).replace(
  /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff\p{Cs}]/gu,
  c => '\\u' + c.charCodeAt(0).toString(16).padStart(4, '0'));

const isObject = value => value != null && Object.getPrototypeOf(value) === Object.prototype;

function fill(element, classes, content) {
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(isObject(content[0]) ? content.shift() : {})) {
    if (typeof value === 'function') {
      element.addEventListener(name, value);
    } else if (value != null) {
      element.setAttribute(name, value);
    }
  }
  for (const child of content.flat(Infinity)) {
    if (child != null && child !== false) {
      element.append(child instanceof Node ? child : printable(child));
    }
  }
  return element;
}

/** Makes an element from "tag.class", perhaps attributes and listeners, and children. Text stays text. */
function h(selector, ...content) {
  const [tag, ...classes] = selector.split('.');
  return fill(document.createElement(tag), classes, content);
}

/** Spells a value as JSON on one line, with its numbers as they were written. */
function spell(value) {
  if (Array.isArray(value)) {
    return '[' + value.map(spell).join(', ') + ']';
  }
  if (isObject(value)) {
    return '{' + Object.entries(value).map(([key, member]) => JSON.stringify(key) + ': ' + spell(member)).join(', ') + '}';
  }
  return value instanceof Exact ? value.text : JSON.stringify(value ?? null);
}

/** Returns [path, value] for each leaf of an input. */
function leaves(value, path) {
  const nested = isObject(value) || (Array.isArray(value) && value.some(isObject));
  const members = nested ? Object.entries(value) : [];
  return members.length === 0 ? [[path, value]]
    : members.flatMap(([key, member]) => leaves(member, Array.isArray(value) ? `${path}[${key}]` : path ? `${path}.${key}` : key));
}

/** Text goes without quotes unless it could then be taken for something else. */
const plainly = value => typeof value === 'string' && /^(?!null$|true$|false$|-?[\d.]+$)\S(.*\S)?$/s.test(value) ? value : spell(value);

const number = n => Number(n).toLocaleString('en-US');
const count = (n, noun) => `${number(n)} ${noun}${Number(n) === 1 ? '' : 's'}`;

/** A browser may refuse storage to a local file. Writing says whether it worked. */
const storage = {
  read(key) {
    try { return localStorage.getItem(key); } catch { return null; }
  },
  write(key, value) {
    try { localStorage.setItem(key, value); return true; } catch { return false; }
  },
};

function switchTheme() {
  const root = document.documentElement.dataset;
  const dark = root.theme ? root.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  root.theme = dark ? 'light' : 'dark';
  storage.write('solvi.theme', root.theme);
}

function themeButton() {
  if (storage.read('solvi.theme')) {
    document.documentElement.dataset.theme = storage.read('solvi.theme');
  }
  return h('button', {click: switchTheme, title: 'Light or dark (t)', 'aria-label': 'Light or dark'}, '\u25d0');
}

/** Binds plain keys, which a text field keeps for itself until Escape leaves it. */
function onKeys(actions) {
  addEventListener('keydown', event => {
    const typing = event.target.matches('input, textarea');
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (typing && event.key === 'Escape') {
      event.target.blur();
    }
    if (action && (!typing || event.key === 'Escape') && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      action(event);
    }
  });
}

const keyHelp = (...pairs) => h('footer.row', pairs.map(([keys, what]) =>
  h('span', keys.split(' ').map(key => [h('kbd', key), ' ']), what, '\u2003')));
