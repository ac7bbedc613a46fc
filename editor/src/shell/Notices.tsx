import { X } from 'lucide-react';
import { Toast } from 'radix-ui';
import { useNotices } from '../state/notices';

export function Notices() {
  const notice = useNotices((state) => state.notice);
  return (
    <Toast.Provider>
      {notice && (
        <Toast.Root
          key={notice.id}
          className="floating notice"
          data-failed={notice.failed}
          duration={notice.failed ? 12000 : 3000}
        >
          <Toast.Description>{notice.text}</Toast.Description>
          <Toast.Close className="icon-button" aria-label="Dismiss">
            <X aria-hidden />
          </Toast.Close>
        </Toast.Root>
      )}
      <Toast.Viewport className="notices" hotkey={['F6']} />
    </Toast.Provider>
  );
}
