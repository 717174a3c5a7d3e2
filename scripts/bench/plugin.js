// Times what the plugin's two hooks add with 1,000 rules, and how long they hold the event loop.
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { Loader } from '../../plugin/src/rules/loader.js'
import { createSettings } from '../../plugin/src/settings.js'
import { median, monorepo, PROGRAM, REPOS, repo, row, table } from './repos.js'

process.env.DSH_HOME = `${REPOS}/no-home`
const cwd = repo('large', monorepo(100_000, 1000))
/** @type {import('../../plugin/src/types.js').Message[]} */
const history = Array.from({ length: 500 }, (_, i) => ({ id: `${i}`, role: 'user', content: [], source: { kind: 'user' } }))
const agent = { id: 'a', inject() {}, session: { header: { id: 'a', version: 0, cwd }, deriveMessages: () => [...history] } }
const loader = new Loader(createSettings({ program: PROGRAM }))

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
await time("a turn's first step, which waits for the program", 15, () =>
  loader.beforeStep(agent, { entering: [], opensTurn: true, hasSkills: true }),
)
delay.disable()
await time('a tool call that attaches rules', 100, (i) => loader.afterTouch(agent, `packages/p${i}/src/d0/f0.ts`, false))
await time('a tool call that attaches none', 500, () => loader.afterTouch(agent, 'packages/p0/src/d0/f0.ts', true))
await time('a step in which nothing changed', 500, () =>
  loader.beforeStep(agent, { entering: [], opensTurn: false, hasSkills: true }),
)
row('the longest hold on the event loop in those first steps', `${(delay.max / 1e6).toFixed(0)} ms`)
