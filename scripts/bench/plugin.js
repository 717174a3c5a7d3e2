// Times what the plugin's two hooks add with 1,000 rules, and how long they hold the event loop.
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { Loader } from '../../plugin/src/rules/loader.js'
import { createSettings } from '../../plugin/src/settings.js'
import { median, monorepo, PROGRAM, REPOS, repo, row, table } from './repos.js'

process.env.DSH_HOME = `${REPOS}/no-home`
const cwd = repo('large', monorepo(100_000, 1000))
/** @type {import('../../plugin/src/types.js').Message[]} */
const history = Array.from({ length: 500 }, (_, i) => ({ id: `${i}`, role: 'user', content: [], source: { kind: 'user' } }))
/** @type {any} all that the loader asks of DSH */
const ctx = { get() {} }
const session = { header: { id: 'a', version: 0, cwd }, deriveMessages: () => [...history], append() {} }
const agent = { id: 'a', ctx, session }
const loader = new Loader(ctx, createSettings({ program: PROGRAM }))

/**
 * @param {boolean} opensTurn
 * @param {string[]} touched
 */
async function step(opensTurn, ...touched) {
  loader.noteTouch(agent, touched)
  return loader.beforeStep(agent, await loader.refresh(agent, opensTurn), [])
}

/**
 * @param {string} name
 * @param {number} runs
 * @param {(i: number) => Promise<(typeof history)[number] | undefined>} hook
 */
async function time(name, runs, hook) {
  const times = []
  for (let i = 0; i < runs; i++) {
    const start = performance.now()
    const message = await hook(i)
    times.push(performance.now() - start)
    if (message) history.push(message)
  }
  row(name, `${median(times).toFixed(2)} ms`)
}

table('Hook', 'Median')
const delay = monitorEventLoopDelay({ resolution: 1 })
delay.enable()
await time("a turn's first step, which waits for the program", 15, () => step(true))
delay.disable()
await time('a step after a read that attaches rules', 100, (i) => step(false, `packages/p${i}/src/d0/f0.ts`))
await time('a step after a read that attaches none', 500, () => step(false, 'packages/p0/src/d0/f0.ts'))
await time('a step in which nothing changed', 500, () => step(false))
row('the longest hold on the event loop in those first steps', `${(delay.max / 1e6).toFixed(0)} ms`)
