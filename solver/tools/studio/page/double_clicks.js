// A click may close a banner or a dialog, and so put something else under the pointer for a second click.

const CONTROLS = "button, a, input, select, label, #canvas";

/** Lets the later clicks of a double click reach only the control that the first one pressed. */
export function guardDoubleClicks() {
  /** @type {{control: Element, box: DOMRect} | null} */
  let first = null;
  let isStray = false;

  /** @param {MouseEvent} event */
  function stopIfStray(event) {
    if (!isStray || event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {MouseEvent} event */
  function press(event) {
    const { target, detail, clientX: x, clientY: y } = event;
    const control = target instanceof Element ? target.closest(CONTROLS) : null;
    if (detail < 2) first = control && { control, box: control.getBoundingClientRect() };
    // Quick taps on two neighbours count as a double click too, but the finger has moved.
    const isInPlace =
      first !== null &&
      x >= first.box.left - 1 &&
      x <= first.box.right &&
      y >= first.box.top - 1 &&
      y <= first.box.bottom;
    isStray = isInPlace && control !== first?.control;
    stopIfStray(event);
  }

  window.addEventListener("mousedown", press, { capture: true });
  window.addEventListener("click", stopIfStray, { capture: true });
}
