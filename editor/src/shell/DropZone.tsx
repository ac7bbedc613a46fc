import { useEffect, useState } from 'react';
import { droppedFiles } from '../files/browser';
import { openFiles } from '../files/open';

/** Takes files that are dropped anywhere on the page. */
export function DropZone() {
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      // Leaving one element for another is not leaving the page.
      setIsOver(event.type === 'dragover' || event.relatedTarget !== null);
      if (event.type === 'drop') openFiles(droppedFiles(event.dataTransfer));
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, onDrag, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return (
    isOver && (
      <div className="drop-zone">
        Drop an effect, another tool’s JSON, a folder or a zip to open it, or a picture, an OBJ mesh or an FGA field to
        use it
      </div>
    )
  );
}
