// A struct's fields as rows of labels and controls.
import { controlFor } from "./controls.js";
import { List, make, setText } from "./dom.js";
import { formatName, formatNumber, formatValue, isLink } from "./format.js";

/** @import { Control } from "./controls.js" */
/** @import { Field, Owner } from "./protocol.js" */
/** @import { Session } from "./session.js" */

/** @param {Field} field */
function hintFor({ label, help, min, max, angle, kind }) {
    const hints = [
        label,
        help,
        typeof min === "number" && `At least ${formatNumber(min)}`,
        typeof max === "number" && `At most ${formatNumber(max)}`,
        angle && "In degrees",
        kind === "fixed" && "Read-only",
    ];
    return hints.filter(Boolean).join("\n");
}

/**
 * @param {Session} session
 * @returns {Control}
 */
function fixedValue(session) {
    const text = make("span", { className: "fixed" });
    const link = make("button", { className: "link" });
    const show = (/** @type {unknown} */ value) => {
        link.hidden = !isLink(value);
        link.onclick = () => isLink(value) && session.select(value.id);
        setText(link, isLink(value) ? formatName(value) : "");
        setText(text, value === undefined || isLink(value) ? "" : formatValue(value));
        text.title = text.textContent ?? "";
    };
    return { nodes: [text, link], show };
}

/**
 * @param {Session} session
 * @param {Owner | null} owner
 * @param {Field} field
 */
function createRow(session, owner, field) {
    const label = make("span", { className: "label", title: hintFor(field) }, field.label);
    const refusal = make("span", { className: "refusal", role: "alert" });
    const commit = async (/** @type {string | string[]} */ value) => {
        const answer =
            owner && (await session.send({ edit: { ...owner, offset: field.offset, item: field.item, value } }));
        setText(refusal, answer?.error ?? "");
    };
    const name = [owner?.type, field.label].filter(Boolean).join(" ");
    const control =
        controlFor({ field, name, label, commit, select: (id) => session.select(id) }) ?? fixedValue(session);
    const value = make("span", { className: "value" }, ...control.nodes);
    const node = make("div", { className: `field ${field.kind}` }, label, value, refusal);
    node.style.setProperty("--depth", String(field.depth));
    const update = (/** @type {Field} */ now) => {
        control.show(now.value);
        node.classList.toggle("waiting", now.waiting === true);
    };
    return { node, update };
}

/**
 * @param {Session} session
 * @param {Element} parent
 * @param {Owner | null} owner Null for fields that are only shown.
 * @returns {List<Field>}
 */
export function createForm(session, parent, owner) {
    return new List(
        parent,
        (field, index) => [index, field.label, field.offset, field.item, field.choices?.length].join(),
        (field) => createRow(session, owner, field),
    );
}
