import { execFile } from 'node:child_process'
import { access, constants } from 'node:fs/promises'
import { homedir } from 'node:os'
import path from 'node:path'
import { MAX_MANIFEST_BYTES } from './manifest.js'

/**
 * @param {string} dir
 * @param {string} file
 */
export function isInside(dir, file) {
  const relative = path.relative(dir, file)
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative)
}

/**
 * Finds the program, never in the project: a repository must not choose what runs.
 * @param {string} program
 * @param {string} root
 */
export async function findProgram(program, root) {
  const name = process.platform === 'win32' && !path.extname(program) ? `${program}.exe` : program
  const candidates = path.isAbsolute(name)
    ? [name]
    : (process.env.PATH ?? '')
        .split(path.delimiter)
        .filter((dir) => path.isAbsolute(dir) && (isInside(root, homedir()) || !isInside(root, dir)))
        .map((dir) => path.join(dir, name))
  for (const candidate of candidates) {
    try {
      await access(candidate, constants.X_OK)
      return candidate
    } catch {
      // The next folder may have it.
    }
  }
  return undefined
}

/**
 * Runs the program. Exit status 1 means that some rule files failed, and the rest are there.
 * @param {string} program
 * @param {string} root
 * @param {import('../settings.js').Settings} settings
 * @returns {Promise<{ manifest: string, failures: string[] }>}
 */
export function runProgram(program, root, { sources, timeoutMs }) {
  const args = ['convert', '--to', 'manifest', '--stdout', '--ignored', '-C', root]
  if (sources.length > 0) args.push('--sources', sources.join(','))
  return new Promise((resolve, reject) => {
    const child = execFile(
      program,
      args,
      { cwd: root, maxBuffer: MAX_MANIFEST_BYTES, windowsHide: true },
      (error, manifest, stderr) => {
        clearTimeout(timer)
        const failures = stderr.split('\n').filter(Boolean)
        if (!error || (error.code === 1 && manifest !== '')) resolve({ manifest, failures })
        else reject(new Error(failures[0] ?? `it ended with ${error.signal ?? error.code}`))
      },
    )
    // Not execFile's own timeout, which waits for any child that holds the pipes.
    const timer = setTimeout(() => {
      reject(new Error(`it gave no answer in ${timeoutMs} ms`))
      child.kill('SIGKILL')
      child.stdout?.destroy()
      child.stderr?.destroy()
    }, timeoutMs)
  })
}
