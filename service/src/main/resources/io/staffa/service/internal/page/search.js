// The form, and what its search found.

import {byId, count, counted, duration, element, fillTable, get, number, text} from './common.js';
import {PlaceMap} from './map.js';

const form = byId('form');
const fields = form.elements;
const map = new PlaceMap(byId('map'), position => {
  moveTo(position);
  search();
});

let offered = [];
let isSearching = false;
let hasChanged = false;

/** Keeps the choice if it is still there, and leaves a list that has not changed open. */
function setOptions(select, values) {
  if (JSON.stringify(values) === JSON.stringify([...select.options].map(option => option.value))) return;
  const chosen = select.value;
  select.replaceChildren(...values.map(value => new Option(value || 'any row', value, false, value === chosen)));
}

/** Takes the tables that have places. The largest is shown first. */
export function offerTables(tables) {
  const chosen = fields.table.value;
  offered = tables;
  byId('search').hidden = tables.length === 0;
  byId('no-places').hidden = tables.length > 0;
  setOptions(fields.table, tables.map(table => table.name));
  if (tables.length > 0 && fields.table.value !== chosen) {
    fields.table.value = tables.reduce((most, table) => (table.rows > most.rows ? table : most)).name;
    showTable();
  }
  showFields();
}

/** A disabled field is neither checked nor sent. */
function showFields() {
  setOptions(fields.column, ['', ...offered.find(table => table.name === fields.table.value)?.placeColumns ?? []]);
  for (const [field, kind] of [[fields.metres, 'radius'], [fields.count, 'nearest']]) {
    field.disabled = field.parentElement.hidden = fields.by.value !== kind;
  }
  fields.operator.disabled = !fields.column.value;
  fields.value.disabled = !fields.column.value || fields.operator.value.endsWith('NULL');
}

function moveTo([longitude, latitude]) {
  fields.longitude.value = +longitude.toFixed(5);
  fields.latitude.value = +latitude.toFixed(5);
}

async function showTable() {
  const table = fields.table.value;
  map.showPlaces([]);
  showAnswer({});
  byId('legend').textContent = 'Reading a sample…';
  const sample = await get('sample', {table}).catch(error => ({places: [], error}));
  if (table !== fields.table.value) return;
  map.showPlaces(sample.places);
  const isOnMap = fields.longitude.value && fields.latitude.value && map.shows([+fields.longitude.value, +fields.latitude.value]);
  if (!isOnMap && sample.places.length > 0) moveTo(sample.places[sample.places.length >> 1].at);
  const share = sample.step > 1 ? `1 in ${count(sample.step)} of the places` : 'the places';
  byId('legend').textContent = sample.error?.message
    ?? `Grey: ${share}${sample.isCutShort ? ' that were read within the time limit' : ''}. Click to search, and drag to move.`;
}

/** Runs one search at a time, and then the newest of those that were asked for meanwhile. */
async function search() {
  hasChanged = true;
  if (isSearching) return;
  isSearching = true;
  while (hasChanged && form.reportValidity()) {
    hasChanged = false;
    const request = Object.fromEntries(new FormData(form));
    if (!request.column) delete request.column;
    const answer = await get('search', request).catch(failure => ({error: failure.message}));
    if (request.table === fields.table.value) showAnswer(answer, request);
  }
  isSearching = false;
}

/** Quotes a word as redis-cli's prompt needs it. */
const quoted = word => (/^[\w.:=!<>+-]+$/.test(word) ? word : JSON.stringify(word));

function showAnswer({command, error, rows, key, columns = [], mostRows, seconds}, request) {
  const hits = (rows ?? []).map(([member, metres, at, values]) => ({member, metres: +metres, at: at.map(Number), values}));
  Object.assign(byId('command'), {hidden: !command, textContent: command?.map(quoted).join(' ') ?? ''});
  const found = rows && `${counted(hits.length, 'row')} in ${duration(seconds)}${hits.length === mostRows ? '. The page asks for no more.' : ''}`;
  Object.assign(byId('outcome'), {className: error ? 'bad' : '', textContent: error ?? found ?? ''});
  fillTable(byId('rows'), [
    text(key, hit => hit.member),
    number('Metres', hit => count(Math.round(hit.metres))),
    ...columns.map((name, at) => text(name, hit => hit.values[at] ?? element('span', 'NULL', 'note'))),
  ], hits);
  map.showSearch(request && {
    centre: [+request.longitude, +request.latitude],
    metres: +(request.metres ?? 0),
    hits: hits.map(hit => hit.at),
  });
}

form.addEventListener('submit', event => {
  event.preventDefault();
  search();
});
form.addEventListener('change', ({target}) => {
  showFields();
  const awaitsValue = !fields.value.disabled && !fields.value.value;
  if (target === fields.table) showTable();
  else if (target.tagName === 'SELECT' && !awaitsValue && form.checkValidity()) search();
});
byId('zoom-in').addEventListener('click', () => map.zoom(2));
byId('zoom-out').addEventListener('click', () => map.zoom(0.5));
byId('zoom-all').addEventListener('click', () => map.showAll());
