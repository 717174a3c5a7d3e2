#!/usr/bin/env node
// Runs the program that the package holds, so that `npx` works on the package.
import { spawnSync } from 'node:child_process'
import { bundledProgram } from './program.js'

const CANNOT_RUN = 2

const program = await bundledProgram()
if (program) {
  const { status, signal, error } = spawnSync(program, process.argv.slice(2), { stdio: 'inherit' })
  if (error) console.error(`dshrules: ${error.message}`)
  if (signal) process.kill(process.pid, signal)
  process.exitCode = status ?? CANNOT_RUN
} else {
  console.error(
    `dshrules: this package has no program for ${process.platform}-${process.arch}; use a release's package, or \`make package\``,
  )
  process.exitCode = CANNOT_RUN
}
