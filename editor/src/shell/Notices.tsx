import { X } from 'lucide-react';
import { Toast } from 'radix-ui';
import { useNotices } from '../state/notices';

export function Notices() {
  const notice = useNotices((state) => state.notice);
  return (
    <Toast.Provider>
      {notice && (
        <Toast.Root key={notice.id} className="floating notice" duration={notice.seconds * 1000}>
          <Toast.Description className="lines">
            {notice.lines.map(({ text, failed }, index) => (
              <p key={index} className={failed ? 'error' : undefined}>
                {text}
              </p>
            ))}
          </Toast.Description>
          <Toast.Close className="icon-button" aria-label="Dismiss">
            <X aria-hidden />
          </Toast.Close>
        </Toast.Root>
      )}
      <Toast.Viewport className="notices" hotkey={['F6']} />
    </Toast.Provider>
  );
}
