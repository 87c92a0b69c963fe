// A button that changes the page moves other controls under the finger, so a second tap on that spot is dropped.

const SECOND_TAP_MS = 700; // systems allow 500 for a double click
const SAME_SPOT_PX = 24;

export function dropSecondTap(first) {
  const isFromKeyboard = first.detail === 0;
  if (isFromKeyboard) return;
  const drop = (event) => {
    if (Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) > SAME_SPOT_PX) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ["mousedown", "click"]) {
    addEventListener(type, drop, true);
    setTimeout(() => removeEventListener(type, drop, true), SECOND_TAP_MS);
  }
}
