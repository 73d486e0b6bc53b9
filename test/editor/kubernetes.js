const assert = require('node:assert/strict');
const { writeFileSync } = require('node:fs');
const { Range, workspace } = require('vscode');
const { closeAll, eventually, klog, open, problemsOf, run, uriOf } = require('./editor.js');

describe('Kubernetes', () => {
  afterEach(closeAll);

  it('Fold all bodies hides the rows of a hexdump and nothing else', async () => {
    const editor = await open('logs/client.log');
    await eventually(async () => {
      await run('infralog.foldBodies');
      assert.deepEqual(
        editor.visibleRanges.map(({ start, end }) => [start.line, end.line]),
        [[0, 11]],
      );
    });
  });

  it('the quick fix mutes a problem, and removing the setting brings it back', async () => {
    writeFileSync(uriOf('noisy.log').fsPath, klog('disk is full', 'E'));
    const { uri } = (await open('noisy.log')).document;
    await eventually(() => assert.equal(problemsOf(uri).length, 1));

    const fixes = await run('vscode.executeCodeActionProvider', uri, new Range(0, 0, 0, 0));
    const { command } = fixes.find(({ title }) => title.startsWith('Mute every'));
    await run(command.command, ...command.arguments);
    await eventually(() => assert.deepEqual(problemsOf(uri), []));

    await workspace.getConfiguration('infralog').update('severities', undefined, true);
    await eventually(() => assert.equal(problemsOf(uri).length, 1));
  });
});
