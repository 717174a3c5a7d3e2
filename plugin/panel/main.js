import { byId, mayDiscard, notice, query, say } from './page.js'
import { promptView } from './prompt.js'
import { rulesView } from './rules.js'
import { settingsView } from './settings.js'

/** @type {Record<string, () => Promise<import('./page.js').View>>} */
const VIEWS = { rules: rulesView, prompt: promptView, settings: settingsView }
const tabs = Object.keys(VIEWS).map(byId)

/** @type {import('./page.js').View} */
let view = { nodes: [] }

/** @param {HTMLElement} chosen */
async function show(chosen) {
  if (!(await mayDiscard(view.isDirty?.()))) return
  for (const tab of tabs) Object.assign(tab, { ariaSelected: String(tab === chosen), tabIndex: tab === chosen ? 0 : -1 })
  chosen.focus()
  say('')
  view = { nodes: [] }
  byId('view').replaceChildren()
  const loaded = await VIEWS[chosen.id]().catch((error) => ({ nodes: [notice(error.message)] }))
  if (chosen.ariaSelected !== 'true') return
  view = loaded
  byId('view').setAttribute('aria-labelledby', chosen.id)
  byId('view').replaceChildren(...view.nodes)
}

async function leave() {
  if (!document.querySelector('dialog') && (await mayDiscard(view.isDirty?.()))) parent.postMessage('dshrules:close', '/')
}

tabs.forEach((tab, i) => {
  tab.addEventListener('click', () => show(tab))
  tab.addEventListener('keydown', ({ key }) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[key]
    if (step) show(tabs[(i + step + tabs.length) % tabs.length])
  })
})
byId('close').addEventListener('click', leave)
addEventListener('keydown', (event) => {
  if (event.key !== 'Escape' || document.querySelector('dialog')) return
  event.preventDefault()
  leave()
})
addEventListener('message', ({ source, data }) => source === parent && data === 'dshrules:leave' && leave())
addEventListener('beforeunload', (event) => view.isDirty?.() && event.preventDefault())

document.documentElement.style.colorScheme = query.get('theme') ?? ''
parent.postMessage('dshrules:ready', '/')
show(tabs[0])
