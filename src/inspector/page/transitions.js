// The selected object's past transitions, each with its cause. Choosing one goes back to it.
import { List, byId, make, setText } from "./dom.js";
import { formatChart, formatSeconds, formatValue } from "./format.js";

/** @import { ChartsPanel } from "./charts.js" */
/** @import { Answer, Status, Transition } from "./protocol.js" */
/** @import { Session } from "./session.js" */
/** @import { Transport } from "./transport.js" */
/** @typedef {Transition & {status: Status}} SeenTransition */

/**
 * @param {Transition} transition
 * @returns {(Node | string)[]}
 */
function describeCause({ cause, from }) {
    if (!cause) {
        return [from ? "chosen by code" : "the machine started"];
    }
    const clause = (/** @type {string} */ word, /** @type {string} */ text) =>
        text ? [`${word} `, make("code", {}, text), " "] : [];
    const waited = Boolean(cause.event || cause.after || cause.done);
    const clauses = [
        ...clause("on", cause.event),
        ...clause("after", cause.after),
        cause.done ? "when done " : "",
        ...clause(waited ? "if" : "when", cause.condition),
        cause.guard ? "as its guard in C allowed " : "",
        cause.data ? make("span", { className: "data" }, formatValue(cause.data)) : "",
    ].filter(Boolean);
    return clauses.length > 0 ? clauses : ["at once"];
}

export class TransitionsPanel {
    #everyChart = byId("every-chart", HTMLInputElement);

    /**
     * @param {Session} session
     * @param {Transport} transport
     * @param {ChartsPanel} charts
     */
    constructor(session, transport, charts) {
        this.transport = transport;
        this.charts = charts;
        this.#everyChart.onchange = () => session.refresh();
        this.rows = new List(
            byId("transitions", HTMLElement),
            (/** @type {SeenTransition} */ { position, chart, from, to, cause }) =>
                JSON.stringify([session.selected, position, chart, from, to, cause]),
            (transition) => this.#createRow(transition),
        );
    }

    /** @param {Answer} answer */
    show({ object, status }) {
        const chosen = this.#everyChart.checked ? "" : this.charts.chosen;
        const transitions = (object?.transitions ?? []).filter(({ chart }) => !chosen || chart === chosen);
        byId("no-transitions", HTMLElement).hidden = transitions.length > 0;
        byId("transitions", HTMLElement).classList.toggle("of-one-chart", chosen !== "");
        this.rows.show(transitions.map((transition) => ({ ...transition, status })));
        this.transport.mark(transitions);
    }

    /** @param {Transition} transition */
    #createRow(transition) {
        const { position, tick, chart, from, to, cause } = transition;
        const age = make("span", { className: "age figure quiet" });
        const node = make(
            "button",
            { className: "transition", title: cause?.place ?? "", onclick: () => this.transport.seek(position) },
            make(
                "span",
                {},
                make("span", { className: "chart quiet" }, formatChart(chart)),
                from && `${from} → `,
                make("b", {}, to),
            ),
            make("span", { className: "tick figure" }, `tick ${tick}`),
            make("span", { className: "cause" }, ...describeCause(transition)),
            age,
        );
        const update = (/** @type {SeenTransition} */ { status: { now, start, rate } }) => {
            const seconds = formatSeconds(Math.abs(now - position) / rate);
            setText(age, position === now ? "now" : position < now ? `${seconds} ago` : `in ${seconds}`);
            node.classList.toggle("to-come", position > now);
            node.ariaCurrent = String(position === now);
            node.disabled = position < start;
        };
        return { node, update };
    }
}
