import { create } from 'zustand';

export type DialogName = 'gallery' | 'export' | 'link' | 'keys';

export const useLayout = create<{ dialog: DialogName | undefined; showsText: boolean }>(() => ({
  dialog: undefined,
  showsText: innerWidth >= 1100,
}));

export const openDialog = (dialog: DialogName) => useLayout.setState({ dialog });
export const closeDialog = () => useLayout.setState({ dialog: undefined });
export const toggleText = () => useLayout.setState(({ showsText }) => ({ showsText: !showsText }));
