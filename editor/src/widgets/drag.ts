import type { PointerEvent as ReactPointerEvent } from 'react';

/** How far the pointer is from where it was pressed, in pixels. */
export interface Travel {
  x: number;
  y: number;
}

const deadZonePixels = 3;

/** Follows the pointer from a press until it is let go. `onEnd` hears whether it was a drag or only a click. */
export function drag(press: ReactPointerEvent, onMove: (travel: Travel) => void, onEnd?: (moved: boolean) => void) {
  if (press.button !== 0) return;
  const listening = new AbortController();
  const { signal } = listening;
  let moved = false;
  const move = (event: PointerEvent) => {
    const travel = { x: event.clientX - press.clientX, y: event.clientY - press.clientY };
    moved ||= Math.hypot(travel.x, travel.y) > deadZonePixels;
    if (moved) onMove(travel);
  };
  const end = () => {
    listening.abort();
    onEnd?.(moved);
  };
  press.currentTarget.setPointerCapture(press.pointerId);
  addEventListener('pointermove', move, { signal });
  addEventListener('pointerup', end, { signal });
  addEventListener('pointercancel', end, { signal });
}
