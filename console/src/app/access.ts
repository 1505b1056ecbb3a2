import type { Schemas } from "../api/client";

/** What a person may do. It only decides what is shown: the API checks every call. */
export interface Access {
  administrator: boolean;
  owner: boolean;
  editor: boolean;
  reviewer: boolean;
}

export function accessOf({ administrator, roles }: Schemas["Me"]): Access {
  const holds = (role: string) => roles?.includes(role) ?? false;
  const owner = administrator || holds("owner");
  return { administrator, owner, editor: owner || holds("editor"), reviewer: holds("reviewer") };
}
