const MIN_VISIBLE_PIXELS = 260;

/** Takes the reader and the focus to a panel when the user opens it, and back when it closes. */
export class PanelScroller {
  /** @type {string | undefined} */
  #subject;
  /** @type {{scrollY: number, control: Element | null} | undefined} */
  #cameFrom;

  /**
   * @param {HTMLElement | null} panel
   * @param {string} subject what it shows
   */
  follow(panel, subject) {
    // A panel that is open when the page loads is not scrolled to, so that the findings above it stay visible.
    const moved = this.#subject !== undefined && this.#subject !== subject;
    this.#subject = subject;
    if (!moved) return;
    if (panel) {
      this.#cameFrom ??= { scrollY, control: document.activeElement };
      if (!panel.contains(document.activeElement)) panel.focus({ preventScroll: true });
      const { top } = panel.getBoundingClientRect();
      scrollBy(0, top - Math.min(Math.max(top, top < 0 ? MIN_VISIBLE_PIXELS : 0), innerHeight - MIN_VISIBLE_PIXELS));
    } else if (this.#cameFrom) {
      const { control } = this.#cameFrom;
      if (control instanceof HTMLElement && document.activeElement === document.body)
        control.focus({ preventScroll: true });
      scrollTo(0, this.#cameFrom.scrollY);
      this.#cameFrom = undefined;
    }
  }
}
