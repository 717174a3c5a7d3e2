// The rules that the user has asked for with /rules. They wait in the state file, which outlives a restart.
import { readState, saveState } from '../state.js'

/** @typedef {import('../types.js').Agent} Agent */

/** @param {Agent} agent */
export const queuedFor = ({ session }) => readState().state.queued[session.header.id] ?? []

/**
 * @param {Agent} agent
 * @param {string} id
 */
export const enqueue = ({ session: { header } }, id) =>
  saveState(({ queued }) => {
    queued[header.id] = [...new Set(queued[header.id]).add(id)]
  })

/** @param {Agent} agent */
export async function takeQueued(agent) {
  const ids = queuedFor(agent)
  // If they stay queued, the ledger still keeps them from being sent twice.
  if (ids.length > 0) await saveState(({ queued }) => delete queued[agent.session.header.id]).catch(() => {})
  return ids
}
