// Starts the slide show. A notebook's slides vary widely in size, so each is
// zoomed to fill the screen, in one column or two, and scrolls if it cannot fit.
(() => {
  "use strict";

  const designWidth = 1280, smallest = 0.65, largest = 1.35;

  /**
   * Leaves the sheet at the largest zoom that fits, and says how well it reads.
   * @param {HTMLElement} slide @param {HTMLElement} sheet @param {boolean} twoColumns
   */
  function arrange(slide, sheet, twoColumns) {
    sheet.classList.toggle("two-columns", twoColumns);
    const unit = Math.max(1, innerWidth / designWidth);
    let zoom = largest;
    for (; ; zoom -= 0.05) {
      sheet.style.zoom = String(zoom * unit);
      if (slide.scrollHeight <= slide.clientHeight || zoom <= smallest) break;
    }
    let squeeze = 1; // of the picture that its column narrows most
    for (const picture of sheet.querySelectorAll("img, .labyrinth-player")) {
      const wanted = picture instanceof HTMLImageElement
        ? Number(picture.getAttribute("width")) || picture.naturalWidth
        : parseFloat(getComputedStyle(picture).maxWidth);
      if (picture.clientWidth > 0 && wanted > 0) squeeze = Math.min(squeeze, picture.clientWidth / wanted);
    }
    return zoom * Math.sqrt(squeeze) * slide.clientHeight / slide.scrollHeight;
  }

  function fit() {
    const slide = Reveal.getCurrentSlide();
    const sheet = slide?.querySelector(".sheet");
    if (!slide || !(sheet instanceof HTMLElement)) return;
    const oneColumn = arrange(slide, sheet, false);
    const roomForTwo = innerWidth > innerHeight && !sheet.querySelector(".labyrinth-game");
    if (roomForTwo && arrange(slide, sheet, true) < 1.1 * oneColumn) arrange(slide, sheet, false);
  }

  /** Steppers, formulas and the game reach their size a moment after they show. */
  function settle() {
    fit();
    for (const delay of [200, 1500]) setTimeout(fit, delay);
  }

  /** Keys that a stepper, a game or a button has used do not turn the slide. @param {KeyboardEvent} event */
  function isForSlides(event) {
    const target = event.composedPath()[0];
    const pressing = event.key === " " && target instanceof Element && target.matches("button, summary");
    return !event.defaultPrevented && !pressing;
  }

  Reveal.on("slidechanged", () => {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    settle();
  });
  addEventListener("resize", fit);
  Reveal.initialize({
    disableLayout: true,
    hash: true,
    keyboardCondition: isForSlides,
    navigationMode: "linear",
    plugins: [RevealNotes],
    scrollActivationWidth: null,
    slideNumber: "c/t",
    transition: "none",
  }).then(settle);
})();
