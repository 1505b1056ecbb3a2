import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import "../../ui/base.css";
import "../../ui/controls.css";
import { queryClient } from "../../app/queryClient";
import { Toasts } from "../../ui/toasts";
import { AdminPage } from "./AdminPage";

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <AdminPage />
      <Toasts />
    </QueryClientProvider>
  </StrictMode>,
);
