// The results of the five levels, and the figures in the explanation below them.
import { BoardView } from "./board.js";
import { byId, html, say, stars } from "./dom.js";

/**
 * @param {SummaryRow} row
 * @param {number} index of the level, or -1 for the total
 */
function resultRow(row, index) {
	const name = html("th", { scope: "row" }, row.name);
	if (!row.played) {
		const play = html("button", { "data-do": "stage", "data-index": index, "aria-label": `Play ${row.name}` }, "Play it");
		return html("tr", {}, name, html("td", { colspan: 5, class: "unplayed" }, index < 0 ? "" : play));
	}
	const share = row.proven ? (100 * row.yours) / row.best : 0;
	return html(
		"tr",
		{},
		name,
		html("td", { class: "yours" }, String(row.yours)),
		html("td", { class: "bar" }, html("div", {}, html("div", { style: `width:${share}%` }))),
		html("td", { class: "best" }, row.proven ? String(row.best) : "…"),
		html("td", { class: "time", "data-seconds": row.seconds }, row.proven ? row.time : "…"),
		html("td", {}, !row.proven ? "" : index < 0 ? `${row.stars} ★` : stars(row.stars)),
	);
}

/** @param {Summary} summary */
export function showSummary(summary) {
	byId("results").replaceChildren(...summary.rows.map(resultRow));
	byId("total").replaceChildren(resultRow(summary.total, -1));
	say("floor-count", String(summary.floor));
	say("wall-count", String(summary.budget));
	say("plan-count", summary.plans);
	if (byId("together").hasChildNodes()) return;
	for (const { board, caption } of summary.together) {
		const element = html("div", { class: "board" });
		new BoardView(element).show(board);
		byId("together").append(html("figure", {}, element, html("figcaption", {}, caption)));
	}
}
