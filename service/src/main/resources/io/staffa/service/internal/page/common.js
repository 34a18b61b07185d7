// What the page's parts share. Data reaches the document only as text, never as markup.

export const byId = id => document.getElementById(id);

export function element(tag, text = '', className = '') {
  return Object.assign(document.createElement(tag), {textContent: text, className});
}

/** Fetches JSON from this node, and throws its message if it refuses. */
export async function get(path, parameters = {}) {
  // A relative address would inherit any user:password@ of the page's, which fetch refuses.
  const url = new URL(path, location.origin + location.pathname);
  url.search = new URLSearchParams(parameters);
  const response = await fetch(url, {signal: AbortSignal.timeout(path === 'status' ? 5000 : 120000)}).catch(() => {
    throw new Error('The node does not answer');
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** A column has a title, a function from a row to text or an element, and whether it holds numbers. */
export function fillTable(table, columns, rows, ifEmpty = '') {
  if (rows.length === 0) {
    table.replaceChildren(element('caption', ifEmpty));
    return;
  }
  const line = (tag, contentOf) => {
    const cells = element('tr');
    for (const column of columns) {
      cells.appendChild(element(tag, '', column.isNumber ? 'number' : '')).append(contentOf(column));
    }
    return cells;
  };
  table.replaceChildren(line('th', column => column.title), ...rows.map(row => line('td', column => column.of(row))));
}

export const text = (title, of) => ({title, of});
export const number = (title, of) => ({title, of, isNumber: true});

export const count = value => value.toLocaleString('en');
export const counted = (value, noun) => `${count(value)} ${noun}${value === 1 ? '' : 's'}`;
export const rounded = value => value.toLocaleString('en', value < 100 ? {maximumSignificantDigits: 2} : {maximumFractionDigits: 0});

export function duration(seconds) {
  const units = [[86400, 'd'], [3600, 'h'], [60, 'min'], [1, 's'], [1e-3, 'ms']];
  const [size, name] = units.find(([size]) => seconds >= size) ?? [1e-6, 'µs'];
  return `${rounded(seconds / size)} ${name}`;
}
