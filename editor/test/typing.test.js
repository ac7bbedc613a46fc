/** What is typed, key by key, is what is stored. */
import assert from 'node:assert/strict';
import { editorTest, eventually, sparks } from './support.js';

const withLife = (life) => sparks.replace('value: 2 }', `value: ${life} }`);
const refusal = (editor, words) => editor.page.locator('.refusal').filter({ hasText: words }).waitFor();

editorTest('a number box takes the number that was meant, as one undo step, or refuses it', async (editor) => {
  const { keyboard } = editor.page;
  const life = editor.role('spinbutton', 'Life');
  await editor.click('Life');
  for (const [typed, meant] of Object.entries({ '10,000': 10000, '2*40': 80, '0,25': 0.25 })) {
    await editor.retype(life, typed);
    await editor.shows(withLife(meant));
    await keyboard.press('Enter');
    assert.equal(await life.inputValue(), String(meant));
    await keyboard.press('Control+z');
    await editor.shows(sparks);
  }
  for (const [typed, words] of Object.entries({ '35x': 'Type a number', '3-5': 'The least is 0' })) {
    await editor.retype(life, typed);
    await keyboard.press('Tab');
    await refusal(editor, words);
    assert.equal(await life.inputValue(), typed);
    await editor.shows(sparks);
  }
  await life.press('Escape');
  assert.equal(await life.inputValue(), '2');

  // Escape also takes a field out of the file again, if it was not there.
  await editor.retype(editor.role('spinbutton', 'Emit delay'), '0.75');
  await editor.shows(/delay: 0.75/);
  await keyboard.press('Escape');
  await editor.shows(sparks);
});

editorTest("the timeline's length waits for the whole number", async (editor) => {
  const time = editor.role('slider', 'Time');
  const length = editor.role('spinbutton', 'Length of the timeline');
  await editor.counts(107);
  await time.press('End');
  await editor.retype(length, '20');
  await length.press('Enter');
  await editor.retype(length, '3');
  await length.press('Escape');
  await length.blur();
  assert.deepEqual([await time.getAttribute('aria-valuenow'), await time.getAttribute('aria-valuemax')], ['10', '20']);
});

editorTest('a colour is typed whole, in the picker or in a formula', async (editor) => {
  const { keyboard } = editor.page;
  const withColor = (color) => sparks.replace('"#0000ff"', `"${color}"`);
  await editor.click('flash');
  await editor.click('Color');
  await editor.page.locator('button.color').click();
  const hex = editor.role('textbox', 'Hex colour');
  await editor.retype(hex, '#1e90ff');
  await editor.shows(withColor('#1e90ff'));
  await keyboard.press('Enter');
  await editor.retype(hex, '#abcde');
  await keyboard.press('Enter');
  await refusal(editor, 'Type a colour');
  await editor.shows(withColor('#1e90ff'));
  await keyboard.press('Escape');
  await keyboard.press('Escape');

  await editor.choose('Form of Color', 'Formula');
  const formula = editor.role('textbox', 'Color formula');
  await editor.retype(formula, '#ff8800');
  assert.equal(await formula.inputValue(), '#ff8800');
  await keyboard.press('Enter');
  await editor.shows(withColor('#ff8800'));
});

editorTest('typing in a module that has a copy stays in that module', async (editor) => {
  await editor.click('Life');
  await editor.choose('More for Life', 'Duplicate');
  await editor.retype(editor.role('spinbutton', 'Life'), '9.8');
  await editor.shows(/value: 9\.8 \}.*\n.*"life", +value: 2 \}/);
});

editorTest('a key that Enter adds to a curve takes all four arrows', async (editor) => {
  const { keyboard } = editor.page;
  await editor.click('Fade');
  await editor.role('slider', 'Fade key 1').press('Enter');
  await keyboard.press('ArrowRight');
  await keyboard.press('ArrowUp');
  await editor.shows(/\[\[0, 1\], \[0\.26, 0\.76\], /);
});

const fireworks = `{
  mote: 1,
  parameters: { pace: 10 /* a second */ },
  emitters: [
    { variables: { hue: 0.5 }, emit: { rate: "pace" }, init: [{ type: "life", value: 0.5 }] },
    { name: "stars", emit: { events: [{ on: "death", of: "emitter1" }] }, init: [{ type: "mass", value: "parent.hue * pace" }] },
  ],
  preview: { time: 1 },
}`;

editorTest(
  'emitters, variables and parameters are renamed wherever they are used',
  async (editor) => {
    const { keyboard } = editor.page;
    await editor.click('Emitter settings');
    const name = editor.role('textbox', 'Emitter name');
    await editor.retype(name, 'stars');
    await keyboard.press('Enter');
    await refusal(editor, 'Another emitter is named stars');
    await editor.shows(fireworks);
    await keyboard.type('2');
    await editor.shows(/name: "stars2"[^]*of: "stars2"/);
    await keyboard.press('Escape');

    await editor.retype(editor.role('textbox', 'Name of variable'), 'paced');
    await editor.shows(fireworks.replaceAll('hue', 'paced'));
    await editor.click('Effect settings');
    await editor.retype(editor.role('textbox', 'Name of parameter'), 'tempo');
    await editor.shows(fireworks.replaceAll('pace', 'tempo').replaceAll('hue', 'paced'));
    await editor.role('slider', 'tempo').waitFor();

    // An emitter with no name is known by its place, which must not part it from its children.
    await editor.role('button', 'emitter1').press('Alt+ArrowDown');
    await editor.shows(/of: "emitter1"[^]*name: "emitter1"/);
    await editor.counts(5 + 5);
    await editor.page.getByText('No problems').waitFor();
  },
  fireworks,
);

editorTest(
  'what depends on an emitter, a variable or a parameter is named before it is removed',
  async (editor) => {
    const lists = (places) =>
      eventually(async () => assert.deepEqual(await editor.page.locator('.dependents li').allTextContents(), places));
    await editor.role('button', 'emitter1').press('Delete');
    await lists(['stars › Emit › Events']);
    await editor.click('Keep it');
    await editor.click('Emitter settings');
    await editor.click('Remove hue');
    await lists(['stars › Init › Mass']);
    await editor.page.keyboard.press('Escape');
    await editor.shows(fireworks);
    await editor.click('Effect settings');
    await editor.click('Remove pace');
    await lists(['emitter1 › Emit › Rate', 'stars › Init › Mass']);
    await editor.click('Remove it');
    await editor.shows(/parameters: \{\s*\}/);
  },
  fireworks,
);
