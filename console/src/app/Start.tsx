import { useQuery } from "@tanstack/react-query";
import { Navigate } from "react-router";
import { meQuery, projectsQuery } from "../api/queries";
import { Page } from "../ui/Page";
import { Empty, Loaded } from "../ui/states";
import { preferredProject } from "./lastProject";
import { pageOf } from "./project";

export function Start() {
  const projects = useQuery(projectsQuery);
  const me = useQuery(meQuery());
  const project = projects.data && preferredProject(projects.data);
  if (project) return <Navigate to={pageOf(project)} replace />;
  return (
    <Loaded query={projects.data ? me : projects}>
      {() =>
        me.data?.administrator ? (
          <Navigate to="/admin/projects" replace />
        ) : (
          <Page title="Welcome">
            <Empty title="You are not in a project yet">
              Ask a project's owner to add you. Your id is <code>{me.data?.id}</code>.
            </Empty>
          </Page>
        )
      }
    </Loaded>
  );
}
