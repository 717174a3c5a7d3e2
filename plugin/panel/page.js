/**
 * What one tab shows.
 * @typedef {{ nodes: Node[], isDirty?(): boolean }} View
 */

export const query = new URLSearchParams(location.search)

/**
 * Makes an element. Strings become text nodes, so no rule or prompt is ever read as HTML.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, unknown>} [properties]
 * @param {(Node | string)[]} children
 */
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag)
  Object.assign(element, properties)
  element.append(...children)
  return element
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id))

/** @param {number} count */
export const bytes = (count) => `${count.toLocaleString('en')} ${count === 1 ? 'byte' : 'bytes'}`

/** @param {string} text */
export const notice = (text) => el('p', { className: 'notice' }, text)

/** @param {(Node | string)[]} children */
export const muted = (...children) => el('span', { className: 'muted' }, ...children)

/**
 * A row that opens. Its content is made then, since there may be a thousand rows.
 * @param {string} name
 * @param {Node | string} detail
 * @param {number} size
 * @param {() => Node[]} content
 */
export function row(name, detail, size, content) {
  const summary = el('summary', {}, el('strong', {}, name), muted(detail), el('span', { className: 'size' }, bytes(size)))
  const details = el('details', {}, summary)
  details.addEventListener('toggle', () => details.append(el('div', { className: 'inside' }, ...content())), { once: true })
  return details
}

/**
 * @param {string} route
 * @param {object} [body]
 */
export async function api(route, body) {
  const init = body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }
  const response = await fetch(`api/${route}?${new URLSearchParams({ session: query.get('session') ?? '' })}`, init)
  const result = await response
    .json()
    .catch(() => ({ error: { message: `This part of the plugin is turned off in DSH's config.` } }))
  if (result.error) throw new Error(result.error.message)
  return result
}

/**
 * @param {string} text
 * @param {boolean} [failed]
 */
export function say(text, failed = false) {
  Object.assign(byId('status'), { textContent: text, className: failed ? 'failed' : '' })
}

/**
 * Saves, and says how it went.
 * @param {string} route
 * @param {object} body
 * @param {(result: any) => void} saved
 */
export async function save(route, body, saved) {
  say('')
  try {
    saved(await api(route, body))
    say('Saved. It applies from the next request.')
  } catch (error) {
    const { message } = /** @type {Error} */ (error)
    say(message.startsWith('Not saved') ? message : `Not saved: ${message}`, true)
  }
}

/**
 * Asks before something that cannot be undone. The safe answer has the focus.
 * @param {string} question
 * @param {string} yes
 * @param {Node[]} details
 * @returns {Promise<boolean>}
 */
export function confirmThat(question, yes, ...details) {
  const buttons = el(
    'div',
    { className: 'row' },
    el('button', { type: 'button', autofocus: true, onclick: () => dialog.close() }, 'Keep editing'),
    el('button', { type: 'button', className: 'primary', onclick: () => dialog.close(yes) }, yes),
  )
  const dialog = el('dialog', { ariaLabel: question }, el('h2', {}, question), ...details, buttons)
  document.body.append(dialog)
  dialog.showModal()
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      dialog.remove()
      resolve(dialog.returnValue === yes)
    })
  })
}

/** @param {boolean | undefined} isDirty */
export const mayDiscard = async (isDirty) => !isDirty || confirmThat('Discard your unsaved edits?', 'Discard')
