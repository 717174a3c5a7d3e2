/** @typedef {import('./loader.js').Loader} Loader */

const GROUPS = { 'in-context': 'In context', waiting: 'Waiting', 'left-out': 'Left out' }

/**
 * `/rules` shows them all, and `/rules NAME` adds one.
 * @param {Loader} loader
 * @param {import('../types.js').Agent} agent
 * @param {string} name
 */
export async function rulesCommand(loader, agent, name) {
  if (name === '') return describe(await loader.report(agent))
  const message = await loader.open(agent, name)
  if (!message) return `${name} is already in context.`
  agent.inject(message)
  return `${name} goes to the model with your next message.`
}

/** @param {import('./loader.js').Report} report */
function describe({ origin, problems, alwaysBytes, budget, rules }) {
  const lines = [`Converted rules come from ${origin}.`, `Always on: ${alwaysBytes} of ${budget} bytes.`]
  for (const [state, heading] of Object.entries(GROUPS)) {
    const group = rules.filter((rule) => rule.state === state)
    if (group.length > 0) lines.push('', `${heading} (${group.length}):`)
    for (const { id, bytes, sources, why, scope } of group) {
      lines.push(`- ${id} (${bytes} bytes, ${sources[0]}): ${why}${scope && `: ${scope}`}`)
    }
  }
  if (problems.length > 0) lines.push('', 'Problems:', ...problems.map((problem) => `- ${problem}`))
  return lines.join('\n')
}
