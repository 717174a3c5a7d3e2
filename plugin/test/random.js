/** Returns a function that gives the same whole numbers below a limit in each run. */
export function seeded(seed) {
  return (limit) => {
    seed = (seed * 48271) % 2147483647
    return seed % limit
  }
}
