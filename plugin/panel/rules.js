import { api, bytes, el, muted, notice, row } from './page.js'

/** @typedef {import('../src/rules/loader.js').Report} Report */

const GROUPS = { 'in-context': 'In context', waiting: 'Waiting', 'left-out': 'Left out' }

/** @returns {Promise<import('./page.js').View>} */
export async function rulesView() {
  /** @type {Report} */
  const { origin, problems, alwaysBytes, budget, rules } = await api('rules')
  const groups = Object.entries(GROUPS).flatMap(([state, heading]) => {
    const group = rules.filter((rule) => rule.state === state)
    if (group.length === 0) return []
    return [
      el('h2', { className: state }, `${heading} · ${group.length}`),
      el('div', { className: 'list' }, ...group.map(ruleRow)),
    ]
  })
  return {
    nodes: [
      el(
        'div',
        { className: 'row spread' },
        el('strong', {}, 'Always-on rules'),
        muted(`${alwaysBytes.toLocaleString('en')} of ${bytes(budget)}`),
      ),
      el('progress', { max: Math.max(budget, 1), value: alwaysBytes, ariaLabel: 'Always-on bytes against the budget' }),
      el('p', {}, muted(`Converted rules come from ${origin}.`)),
      ...problems.map(notice),
      ...(groups.length > 0 ? groups : [el('p', {}, 'This project has no rules. A Markdown file in .dsh/rules is one.')]),
    ],
  }
}

/** @param {Report['rules'][number]} rule */
function ruleRow({ id, why, scope, description, sources, body, bytes }) {
  const detail = el('span', {}, why, ...(scope ? [': ', el('code', {}, scope)] : []))
  return row(id, detail, bytes, () => [
    ...(description ? [el('p', {}, description)] : []),
    el('p', {}, muted('From ', el('code', {}, sources.join(', ')))),
    el('pre', {}, body),
  ])
}
