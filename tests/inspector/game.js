// Starts a built game with its inspector, and opens that in Chromium.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { chromium } from "playwright-core";

const NO_NETWORK = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
const PATIENCE_MILLISECONDS = 30_000;

export function launchBrowser() {
    return chromium.launch({ executablePath: process.env.CHROMIUM, args: NO_NETWORK });
}

// `ended` gives the exit status and what the game printed.
export function startGame(name, ...options) {
    const child = spawn(join(process.env.PROGRAM_FOLDER, name), ["--headless", "--json", ...options]);
    const printed = { output: "", errors: "" };
    child.stdout.on("data", (text) => (printed.output += text));
    child.stderr.on("data", (text) => (printed.errors += text));
    return { child, printed, ended: once(child, "close").then(([status]) => ({ status, ...printed })) };
}

// Whatever the page logs as an error, throws, or fetches from elsewhere is added to `faults`.
export async function inspect(context, browser, name, ...options) {
    const game = startGame(name, "--inspect", ...options);
    context.after(() => game.child.kill());
    let address;
    while (!(address = /http:\S+(?=\n)/.exec(game.printed.errors)?.[0])) {
        await Promise.race([once(game.child.stderr, "data"), game.ended.then(({ errors }) => Promise.reject(errors))]);
    }
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    context.after(() => page.close());
    const faults = [];
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
    await page.goto(address);
    await page.getByRole("treeitem").first().waitFor();
    return { ...game, page, faults };
}
