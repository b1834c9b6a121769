// The page in Chromium, on the guards game. Set SCREENSHOTS to a folder to keep pictures of it.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { inspect, launchBrowser, startGame } from "./game.js";

const ASSETS = fileURLToPath(new URL("../../games/guards/assets", import.meta.url));
const BLIND_TICKS = 12;
const MARKUP = "<img src=x onerror=injected=1>";
const MARKUP_STATE = MARKUP.replaceAll(" ", "/"); // A state's name cannot hold a space.

const browser = await launchBrowser();
const scratch = mkdtempSync(join(tmpdir(), "troupe page "));

async function picture(page, name) {
    if (process.env.SCREENSHOTS) {
        await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
    }
}

const box = (page, name) => page.getByRole("textbox", { name, exact: true });
const standing = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();
const tickOf = async (page) => Number(/\d+/.exec(await page.locator("#clock").textContent()));
const tickIs = (page, tick) => page.locator("#clock", { hasText: `tick ${tick} ` }).waitFor();
const stateIs = (page, state) => page.locator("#diagram .node.active", { hasText: state }).waitFor();

async function valueIs(input, wanted) {
    await input.page().waitForFunction(([node, value]) => node.value === value, [await input.elementHandle(), wanted]);
}

async function select(page, search, name = search) {
    await page.getByRole("searchbox").fill(search);
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name, exact: true, level: 3 }).waitFor();
}

async function edit(page, name, text) {
    await box(page, name).fill(text);
    await box(page, name).press("Enter");
    await box(page, name).blur();
}

async function endRun({ page, ended, faults }) {
    assert.deepEqual(faults, []);
    page.once("dialog", (dialog) => dialog.accept());
    await page.getByRole("button", { name: "End run" }).click();
    const { status, output, errors } = await ended;
    assert.equal(status, 0, errors);
    return JSON.parse(output);
}

async function dragTimelineTo(page, share) {
    const { x, y, width, height } = await page.getByRole("slider", { name: "Timeline" }).boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width * share, y + height / 2, { steps: 5 });
    await page.mouse.up();
}

async function findWhyTheSentryRaisedTheAlarm(context) {
    const recording = join(scratch, "alarm.replay");
    const game = await inspect(context, browser, "guards", "--record", recording);
    const { page } = game;

    // From tick 0 and step by step, the run is the same however fast this machine is. A blinded sentry misses the
    // thief who is put in front of it, until it is given its sight back.
    await dragTimelineTo(page, 0);
    await tickIs(page, 0);
    await select(page, "Sentry");
    await edit(page, "Senses range", "-1");
    await page.getByRole("alert").filter({ hasText: "must be at least 0" }).waitFor();
    await edit(page, "Senses range", "0");
    await edit(page, "Senses glimpse_range", "0");
    await page.getByRole("button", { name: "Pause on Alert" }).click();
    await select(page, "Thief");
    await edit(page, "position Z", "-4");
    await select(page, "Sentry");
    for (let tick = 0; tick < BLIND_TICKS; tick++) {
        await page.keyboard.press(".");
    }
    await tickIs(page, BLIND_TICKS);
    await stateIs(page, "Idle");
    await edit(page, "Senses angle", "360");
    await edit(page, "Senses range", "6");
    await page.getByRole("button", { name: "Resume" }).click();
    await standing(page, "Paused: Sentry entered Alert");
    await stateIs(page, "Alert");

    const alarm = await tickOf(page);
    const cause = page.locator("#transitions").getByRole("button").first();
    assert.match(await cause.textContent(), new RegExp(`Idle → Alert\\s*tick ${alarm}\\s*when Senses.sees_target`));
    await page.locator(".routine", { hasText: /^Guard\..*waits/ }).waitFor();
    await picture(page, "alert");

    await dragTimelineTo(page, 0);
    await tickIs(page, 0);
    await stateIs(page, "Idle");
    await valueIs(box(page, "Senses angle"), "80");
    await picture(page, "past");
    await cause.click();
    await tickIs(page, alarm);
    await stateIs(page, "Alert");

    // In the future that starts before the edits, the thief is far away and there is no alarm.
    await dragTimelineTo(page, 0);
    await tickIs(page, 0);
    await page.getByLabel("Speed").first().selectOption("8");
    await page.getByRole("button", { name: "Resume here" }).click();
    await page.waitForFunction((tick) => Number(/\d+/.exec(globalThis.clock.textContent)) > tick, alarm + 60);
    await standing(page, "Running");
    await stateIs(page, "Idle");

    const { hash } = await endRun(game);
    const replayed = await startGame("guards", "--replay", recording).ended;
    assert.equal(replayed.status, 0, replayed.errors);
    assert.equal(JSON.parse(replayed.output).hash, hash);
}

async function useTheKeyboardAndTheMap(context) {
    const game = await inspect(context, browser, "guards");
    const { page } = game;
    const keys = async (...names) => {
        for (const name of names) {
            await page.keyboard.press(name);
        }
    };
    await keys("Space");
    await standing(page, "Paused");
    const tick = await tickOf(page);
    await keys(".", ".", ",");
    await tickIs(page, tick + 1);

    await keys("/");
    await page.keyboard.type("guards");
    await keys("Enter");
    await page.getByRole("heading", { name: "Guards", exact: true }).waitFor();
    await keys("/", "Backspace", "Tab");
    await page.getByRole("treeitem", { name: "Guards", expanded: false }).waitFor();
    await keys("ArrowRight");
    await page.getByRole("treeitem", { name: "Sentry" }).waitFor();
    await keys("ArrowDown");
    await page.getByRole("heading", { name: "Sentry" }).waitFor();

    const range = box(page, "Senses range");
    await range.focus();
    await keys("ArrowUp", "ArrowUp");
    await standing(page, "1 edit waits for the next tick");
    await keys("Escape", ".");
    await standing(page, /^Paused$/);
    await valueIs(range, "6.7");

    await page.getByRole("button", { name: "Copy as prefab" }).press("Enter");
    await page.getByRole("dialog").waitFor();
    assert.match(await box(page, "YAML").inputValue(), /^name: Sentry\n[^]*Senses: \{range: 6.7,/);
    await keys("Escape");

    // With the map centred on the sentry, a click in its middle finds the sentry again.
    const centred = page.waitForResponse((response) => response.request().postDataJSON()?.map?.follow);
    await keys("f");
    await centred;
    await select(page, "Heist");
    await page.locator("#map").click();
    await page.getByRole("heading", { name: "Sentry" }).waitFor();

    await page.getByRole("tab", { name: "Charts" }).press("ArrowRight");
    await page.getByRole("row", { name: /^agents \d/ }).waitFor();
    await endRun(game);
}

async function reloadFilesThatHoldMarkup(context) {
    const assets = join(scratch, "assets");
    cpSync(ASSETS, assets, { recursive: true });
    const rewrite = (name, from, to) => {
        writeFileSync(join(assets, name), readFileSync(join(assets, name), "utf8").replace(from, to));
    };
    const game = await inspect(context, browser, "guards", "--watch", "--assets", assets);
    const { page } = game;
    await select(page, "Sentry");
    await edit(page, "name", MARKUP);
    await select(page, "<img", MARKUP);
    await page.getByRole("treeitem", { name: MARKUP }).waitFor();

    rewrite("prefabs/guard.prefab.yaml", /reach: [\d.]+/, "reach: 2.5");
    await valueIs(box(page, "Guard reach"), "2.5");
    const state = JSON.stringify(MARKUP_STATE);
    rewrite("charts/guard.chart.yaml", "  Idle:\n", `  ${state}: {}\n  Idle:\n    after: {0.1s: ${state}}\n`);
    await stateIs(page, MARKUP_STATE);
    await page.locator("#transitions").getByText(MARKUP_STATE).waitFor();
    await picture(page, "markup");

    rewrite("prefabs/guard.prefab.yaml", "reach", `"${MARKUP}"`);
    await page.getByRole("tab", { name: "Console" }).click();
    await page.locator("#console .mistake", { hasText: `Guard has no field '${MARKUP}'` }).waitFor();
    await picture(page, "console");
    await valueIs(box(page, "Guard reach"), "2.5");
    await standing(page, "Running");
    assert.equal(await page.locator("img, image").count(), 0);
    assert.equal(await page.evaluate(() => globalThis.injected), undefined);
    await endRun(game);
}

try {
    await test("a guard is edited, pauses on Alert, shows why, and is dragged back", findWhyTheSentryRaisedTheAlarm);
    await test("the page works by keyboard, and a click on the map selects", useTheKeyboardAndTheMap);
    await test("saved files take effect, a broken one is reported, and markup stays text", reloadFilesThatHoldMarkup);
} finally {
    await browser.close();
    rmSync(scratch, { recursive: true });
}
