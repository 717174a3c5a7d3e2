/**
 * Keeps what is typed and not saved. Each browser tab has its draft in sessionStorage.
 * A copy in localStorage lets a new tab recover that of a closed one.
 * @template T
 * @param {string} name
 */
export function draftStore(name) {
  const key = `dshrules:${name}`
  /** @returns {string[]} those of all tabs */
  const all = () => JSON.parse(localStorage.getItem(key) ?? '[]')
  let own = sessionStorage.getItem(key) ?? all().at(-1) ?? 'null'

  /** @param {string} text */
  function keep(text) {
    const kept = [...all().filter((other) => other !== own), ...(text === 'null' ? [] : [text])]
    own = text
    sessionStorage.setItem(key, text)
    if (kept.length > 0) localStorage.setItem(key, JSON.stringify(kept))
    else localStorage.removeItem(key)
  }

  // Another tab may have taken this one's draft over meanwhile.
  addEventListener('pagehide', () => keep(own))
  return {
    /** @returns {T | null} */
    read: () => JSON.parse(own),
    write: (/** @type {T | null} */ draft) => keep(JSON.stringify(draft)),
  }
}
