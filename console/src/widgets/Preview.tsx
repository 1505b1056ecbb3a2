import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { useProject } from "../app/project";
import { Loaded } from "../ui/states";
import { createFrame, fetchCard } from "../widget/host";
import type { Card } from "../widget/looks";
import type { Widget } from "./widgets";

export function Preview({ widget }: { widget: Widget }) {
  const { project } = useProject();
  const card = useQuery({
    queryKey: [project, "widget card", widget],
    queryFn: () => fetchCard(location.origin, widget.key),
  });
  return (
    <div className="widget-preview">
      <Loaded query={card}>{(loaded) => <Frame publicKey={widget.key} card={loaded} />}</Loaded>
    </div>
  );
}

function Frame({ publicKey, card }: { publicKey: string; card: Card }) {
  const place = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const frame = createFrame({ server: location.origin, key: publicKey, card });
    place.current?.append(frame.element);
    return frame.remove;
  }, [publicKey, card]);
  return <div ref={place} className="grow" />;
}
