// What the game has printed and reported, such as a file that would not reload.
import { byId, make, setText } from "./dom.js";

/** @import { Answer, Question } from "./protocol.js" */

const MOST_LINES = 500;

export class ConsolePanel {
    #panel = byId("console", HTMLElement);
    #seen = 0;
    #unreadMistakes = 0;

    /** @param {Question} question */
    ask(question) {
        question.console = this.#seen;
    }

    /** @param {Answer} answer */
    show({ console: { count, lines } = { count: this.#seen, lines: [] } }) {
        const panel = this.#panel;
        const atEnd = panel.scrollTop + panel.clientHeight >= panel.scrollHeight - 1;
        this.#seen = count;
        for (const { tick, mistake, text } of lines) {
            const when = make("span", { className: "figure quiet" }, `${tick}`);
            panel.append(make("p", { className: mistake ? "mistake" : "" }, when, make("span", {}, text)));
            this.#unreadMistakes += Number(mistake);
        }
        while (panel.childElementCount > MOST_LINES) {
            panel.firstElementChild?.remove();
        }
        if (atEnd) {
            panel.scrollTop = panel.scrollHeight;
        }
        this.#unreadMistakes = panel.hidden ? this.#unreadMistakes : 0;
        const badge = byId("mistakes", HTMLElement);
        badge.hidden = this.#unreadMistakes === 0;
        setText(badge, `${this.#unreadMistakes}`);
    }
}
