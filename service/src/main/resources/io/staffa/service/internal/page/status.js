// Shows the node's status, and asks for it again and again.

import {byId, count, counted, duration, element, fillTable, get, number, rounded, text} from './common.js';
import {offerTables} from './search.js';

const POLL_MILLISECONDS = 2000;
const WINDOW_SECONDS = 60;
const AT_START = {uptime: 0, commands: []};

/** The statuses of the last minute, oldest first. The node keeps only totals, so rates are their differences. */
let recent = [];

const sum = numbers => numbers.reduce((total, each) => total + each, 0);

function showBadge(id, isGood, label) {
  Object.assign(byId(id), {hidden: false, className: `badge ${isGood ? 'good' : 'bad'}`, textContent: label});
}

function showHealth(label, problem) {
  showBadge('health', !problem, label);
  Object.assign(byId('problem'), {hidden: !problem, textContent: problem ?? ''});
}

function showTables({tables, cluster}) {
  const ifOpen = of => table => (table.isOpen ? of(table) : element('span', '–', 'note'));
  const checked = table => (table.unchecked < 1 ? 'just now' : `${duration(table.unchecked)} ago`);
  fillTable(byId('tables'), [
    text('Table', table => table.name),
    ...(cluster ? [text('Shard', table => table.shard ?? '–')] : []),
    number('Version', ifOpen(table => count(table.version))),
    number('Rows', ifOpen(table => count(table.rows))),
    number('Lag', ifOpen(table => (table.lag === undefined ? element('span', 'idle', 'note') : duration(table.lag)))),
    number('Checked', table => element('span', table.isOpen ? checked(table) : 'not open', table.failure ? 'bad' : '')),
  ], tables, 'This node has no tables.');
  byId('failures').replaceChildren(
    ...tables.filter(table => table.failure).map(table => element('p', `${table.name}: ${table.failure}`, 'bad')));
}

/** Estimates a quantile as Prometheus does: evenly within its bucket. */
function quantile(fraction, buckets, bounds) {
  let rank = fraction * sum(buckets);
  for (const [at, upper] of bounds.entries()) {
    if (rank <= buckets[at]) {
      const lower = bounds[at - 1] ?? 0;
      return duration(lower + (upper - lower) * rank / buckets[at]);
    }
    rank -= buckets[at];
  }
  return `over ${duration(bounds.at(-1))}`;
}

function showRequests(status) {
  // A status from the future is one from before a restart.
  recent = recent.filter(old => old.uptime < status.uptime && old.uptime >= status.uptime - WINDOW_SECONDS);
  const earlier = status.uptime < WINDOW_SECONDS ? AT_START : recent[0] ?? status;
  recent.push(status);
  const rows = status.commands.map(command => {
    const before = earlier.commands.find(old => old.name === command.name);
    return {...command, lately: command.buckets.map((total, at) => total - (before?.buckets[at] ?? 0))};
  });
  const ifUsed = of => row => (sum(row.lately) > 0 ? of(row) : element('span', '–', 'note'));
  fillTable(byId('requests'), [
    text('Command', row => (row.name === 'unknown' ? element('span', 'unknown ones', 'note') : row.name.toUpperCase())),
    number('Total', row => count(sum(row.buckets))),
    number('Errors', row => element('span', count(row.errors), row.errors ? 'bad' : '')),
    number('Per second', ifUsed(row => rounded(sum(row.lately) / (status.uptime - earlier.uptime)))),
    number('Median', ifUsed(row => quantile(0.5, row.lately, status.bounds))),
    number('99%', ifUsed(row => quantile(0.99, row.lately, status.bounds))),
  ], rows, 'No request has come yet.');
}

function showNodes({cluster}) {
  byId('zookeeper').hidden = !cluster;
  if (cluster) showBadge('zookeeper', cluster.isConnected, cluster.isConnected ? 'ZooKeeper connected' : 'ZooKeeper lost: as last known');
  const nodes = [...cluster?.nodes ?? []].sort((one, other) =>
    one.shard.localeCompare(other.shard) || other.isPrimary - one.isPrimary || one.address.localeCompare(other.address));
  fillTable(byId('nodes'), [
    text('Shard', node => node.shard),
    text('Node', node => (node.isSelf ? element('strong', `${node.address} (this one)`) : node.address)),
    text('Role', node => (node.isPrimary ? 'primary' : 'replica') + (node.isDraining ? ', draining' : '')),
  ], nodes, cluster ? 'No node is known.' : 'This node runs on its own. With --zookeeper it joins a cluster.');
}

function show(status) {
  showHealth(status.problem ? 'Unhealthy' : 'Healthy', status.problem);
  byId('facts').textContent = [
    `Redis port ${status.port}`,
    counted(status.connections, 'client'),
    `${rounded(status.heapBytes / 2 ** 20)} MiB of heap`,
    `up ${duration(status.uptime)}`,
  ].join(' · ');
  showTables(status);
  showRequests(status);
  showNodes(status);
  offerTables(status.tables.filter(table => table.placeColumns.length > 0));
}

async function poll() {
  setTimeout(poll, POLL_MILLISECONDS);
  if (document.hidden) return;
  const status = await get('status').catch(failure => showHealth('Unreachable', failure.message));
  document.body.classList.toggle('unreachable', !status);
  if (status) show(status);
}

poll();
