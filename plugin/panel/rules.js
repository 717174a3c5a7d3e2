import { STATES } from '../src/strings.js'
import { api } from './api.js'
import { button, cells, el, fold, muted, notice, redraw, say } from './page.js'

/** @typedef {import('../src/rules/report.js').Report & { revision: string }} Report */
/** @typedef {import('../src/rules/report.js').Item} Item */

const PAGE = 50
const MOST_TO_OPEN = 12

/** @returns {import('./page.js').View} */
export function rulesView() {
  /** @type {Report | undefined} */
  let report
  /** @type {Map<string, boolean>} */
  const opened = new Map()
  /** @type {Map<string, number>} how many rows of each group are shown */
  const limits = new Map()
  const overview = el('div')
  const groups = el('div')
  const filter = el('input', { type: 'search', placeholder: say('filter'), ariaLabel: say('filter'), oninput: drawGroups })

  function drawGroups() {
    const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean)
    const items = (report?.rules ?? []).filter((item) => words.every((word) => searchText(item).includes(word)))
    const isEmpty = items.length === 0 && report?.origin[0] !== 'turnedOff'
    const nothing = isEmpty && el('p', {}, say(words.length > 0 ? 'noMatch' : 'noRules'))
    const byState = Map.groupBy(items, ({ state }) => state)
    redraw(
      groups,
      nothing,
      ...STATES.map((state) => byState.has(state) && group(state, byState.get(state) ?? [], words.length > 0)),
    )
  }

  /**
   * @param {Item['state']} state
   * @param {Item[]} items
   * @param {boolean} isFiltered
   */
  function group(state, items, isFiltered) {
    const limit = limits.get(state) ?? PAGE
    const showMore = () => {
      limits.set(state, limit + PAGE)
      drawGroups()
    }
    const rows = () => [
      el('div', { className: 'list' }, ...items.slice(0, limit).map((item) => row(item, opened))),
      items.length > limit && moreButton(state, Math.min(PAGE, items.length - limit), showMore),
    ]
    const summary = el(
      'summary',
      { className: `group ${state}` },
      el('h2', {}, `${say(state)} · ${items.length}`),
      totalOf(state, items),
    )
    const isOpen = isFiltered || items.length <= (state === 'inContext' ? PAGE : MOST_TO_OPEN)
    return fold(summary, rows, { key: isFiltered ? `filtered ${state}` : state, opened, isOpen })
  }

  async function refresh() {
    const answer = await api('rules', { params: report && { revision: report.revision } })
    if (answer.revision === report?.revision) return
    report = answer
    const { origin, problems, alwaysBytes, alwaysTokens, budget } = /** @type {Report} */ (answer)
    const use = say('alwaysUse', { bytes: alwaysBytes, budget, tokens: alwaysTokens })
    overview.replaceChildren(
      ...problems.map(notice),
      el('p', {}, use),
      el('progress', { max: Math.max(budget, 1), value: alwaysBytes, ariaLabel: use }),
      el('p', {}, muted(say(...origin))),
    )
    drawGroups()
  }

  return { node: el('div', {}, overview, filter, groups), refresh }
}

/** @type {WeakMap<Item, string>} */
const searchTexts = new WeakMap()

/** @param {Item} item */
function searchText(item) {
  const text =
    searchTexts.get(item) ?? [item.id, ...item.sources, item.scope, item.description, item.body].join('\n').toLowerCase()
  searchTexts.set(item, text)
  return text
}

/**
 * @param {string} state
 * @param {number} count
 * @param {() => void} showMore
 */
function moreButton(state, count, showMore) {
  const more = button(say('showMore', { count }), showMore, { className: 'more' })
  more.dataset.key = `more ${state}`
  return more
}

/**
 * @param {Item['state']} state
 * @param {Item[]} items
 */
function totalOf(state, items) {
  const sum = (/** @type {'bytes' | 'tokens'} */ field) => items.reduce((total, item) => total + (item[field] ?? 0), 0)
  if (state === 'leftOut' && items.some(({ why }) => why[0].startsWith('past'))) return muted(say('leftOutHint'))
  const isSent = state === 'inContext' || state === 'queued'
  return isSent && el('span', { className: 'size' }, say('size', { bytes: sum('bytes'), tokens: sum('tokens') }))
}

/**
 * @param {Item} item
 * @param {Map<string, boolean>} opened
 */
function row({ id, why, scope, description, sources, body, bytes, tokens }, opened) {
  if (body === undefined) return el('div', { className: 'line' }, ...cells(id, say(...why)))
  const content = () => [
    Boolean(description) && el('p', {}, description),
    Boolean(scope) && el('p', {}, muted(`${say('appliesTo')} `, el('code', {}, scope))),
    el('p', {}, muted(`${say('from')} `, el('code', {}, sources.join(', ')))),
    el('pre', {}, body),
  ]
  return fold(el('summary', { className: 'line' }, ...cells(id, say(...why), say('size', { bytes, tokens }))), content, {
    key: id,
    opened,
  })
}
