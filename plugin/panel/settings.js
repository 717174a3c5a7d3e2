import { api, el, notice, save } from './page.js'

const FIELDS = [
  ['enabled', 'Load rules', 'When off, the model is told that earlier rules no longer apply.'],
  ['sources', 'Tools', 'Whose rules to load, such as cursor, kiro. Empty means all.'],
  ['alwaysBytes', 'Always-on budget', 'Bytes. A rule that does not fit is named, never cut.'],
  ['touchBytes', 'Budget for one file', 'Bytes of scoped rules that one read or edit attaches.'],
  ['fileBytes', 'Largest rule', 'Bytes. A larger one is left out.'],
  ['toolName', "The tool's name", 'The model opens rules with it. Empty turns it off.'],
  ['touchTools', 'Tools that touch a file', 'Their use of a matching file attaches a scoped rule.'],
]

/** @returns {Promise<import('./page.js').View>} */
export async function settingsView() {
  /** @type {{ settings: Record<string, any>, configured: Record<string, any>, problems: string[] }} */
  let { settings, configured, problems } = await api('settings')
  const inputs = FIELDS.map(([name]) => {
    const type = { boolean: 'checkbox', number: 'number' }[/** @type {string} */ (typeof settings[name])] ?? 'text'
    return el('input', { name, type, min: '0', required: type === 'number' })
  })
  /** @param {Record<string, any>} values */
  const fill = (values) => {
    for (const input of inputs) {
      if (input.type === 'checkbox') input.checked = values[input.name]
      else input.value = [values[input.name]].flat().join(', ')
    }
  }
  /** @param {HTMLInputElement} input */
  const typed = ({ type, name, checked, value }) => {
    if (type === 'checkbox') return checked
    if (type === 'number') return Number(value)
    return Array.isArray(settings[name]) ? value.split(/[\s,]+/).filter(Boolean) : value.trim()
  }
  // Only what changed is sent, so that another window's save stands.
  const changed = () => inputs.filter((input) => String(typed(input)) !== String(settings[input.name]))
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault()
    save('settings', Object.fromEntries(changed().map((input) => [input.name, typed(input)])), (result) => {
      settings = result.settings
      fill(settings)
    })
  }
  fill(settings)
  const form = el(
    'form',
    { onsubmit: submit },
    ...FIELDS.map(([, label, help], i) =>
      el('label', { className: 'setting' }, el('span', {}, label, el('small', { className: 'muted' }, help)), inputs[i]),
    ),
    el(
      'p',
      { className: 'muted' },
      'The program is ',
      el('code', {}, settings.program || 'none'),
      ". Only DSH's config can change that.",
    ),
    el(
      'div',
      { className: 'row' },
      el('button', { className: 'primary' }, 'Save'),
      el('button', { type: 'button', onclick: () => fill(configured) }, "Use the config's values"),
    ),
  )
  return { nodes: [...problems.map(notice), form], isDirty: () => changed().length > 0 }
}
