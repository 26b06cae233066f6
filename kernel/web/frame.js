// Turns each picture of a game into the game, once its page has been supplied.
// The page is too large to save in a notebook, so the browser keeps the last
// one for when the notebook is opened again.
{
	const host = /** @type {Window & {labyrinthGamePage?: string}} */ (window);

	/** @param {string} page */
	const mount = (page) => {
		for (const place of document.querySelectorAll(".labyrinth-game[data-start]:not(:has(iframe))")) {
			const frame = document.createElement("iframe");
			frame.title = "The labyrinth game";
			frame.allow = "clipboard-write *; fullscreen *"; // a page from a file has no origin to name
			frame.dataset.start = place.getAttribute("data-start") ?? "";
			frame.style.cssText = "display:block;width:100%;max-width:1100px;height:560px;border:0;border-radius:12px";
			frame.srcdoc = page;
			place.replaceChildren(frame);
		}
	};

	/** @param {(store: IDBObjectStore) => void} use */
	const stored = (use) => {
		if (!location.protocol.startsWith("http")) return;
		const opening = indexedDB.open("labyrinth-game", 1);
		opening.onupgradeneeded = () => opening.result.createObjectStore("pages");
		opening.onsuccess = () => {
			use(opening.result.transaction("pages", "readwrite").objectStore("pages"));
			opening.result.close();
		};
	};

	const look = () => {
		const page = host.labyrinthGamePage;
		if (page) {
			mount(page);
			stored((store) => store.put(page, "last"));
		} else {
			stored((store) => {
				const reading = store.get("last");
				reading.onsuccess = () => reading.result && mount(host.labyrinthGamePage ?? reading.result);
			});
		}
	};

	addEventListener("labyrinth-game", look, { once: true });
	if (document.readyState !== "loading") look();
}
