import { Pause, Play, Repeat, SkipBack } from 'lucide-react';
import { roundUp, tidy } from '../model/numbers';
import { lengthOf, seek, togglePlaying, usePlayback } from '../state/playback';
import { IconButton } from '../widgets/IconButton';
import { NumberInput } from '../widgets/NumberInput';
import { Slider } from '../widgets/Slider';

function Ruler({ length }: { length: number }) {
  const gap = roundUp(length / 10);
  return Array.from({ length: Math.ceil(tidy(length / gap, 6)) }, (_, index) => (
    <span key={index} className="mark" aria-hidden style={{ left: `${(100 * index * gap) / length}%` }}>
      {tidy(index * gap)}
    </span>
  ));
}

function Playhead({ length }: { length: number }) {
  const time = usePlayback((state) => state.time);
  return (
    <>
      <div className="ruler">
        <Ruler length={length} />
        <Slider
          className="scrubber"
          label="Time"
          min={0}
          max={length}
          step={0.02}
          value={tidy(time, 5)}
          onChange={seek}
        />
      </div>
      <span className="clock">{time.toFixed(2)} /</span>
    </>
  );
}

export function Timeline() {
  const playing = usePlayback((state) => state.playing);
  const looping = usePlayback((state) => state.looping);
  const length = usePlayback(lengthOf);
  const setLength = (seconds: number) =>
    usePlayback.setState(({ time }) => ({ length: seconds, time: Math.min(time, seconds) }));
  return (
    <div className="timeline" role="group" aria-label="Timeline">
      <IconButton
        icon={playing ? Pause : Play}
        className="play"
        label={playing ? 'Pause' : 'Play'}
        onClick={togglePlaying}
      />
      <IconButton icon={SkipBack} label="Go to the start" onClick={() => usePlayback.setState({ time: 0 })} />
      <IconButton
        icon={Repeat}
        label="Repeat"
        pressed={looping}
        onClick={() => usePlayback.setState({ looping: !looping })}
      />
      <Playhead length={length} />
      <NumberInput
        label="Length of the timeline"
        unit="s"
        min={0.1}
        max={600}
        value={tidy(length, 4)}
        onChange={setLength}
      />
    </div>
  );
}
