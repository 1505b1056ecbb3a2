-- Reviewers, retention and erasure all go through the sessions that have no parent. The others follow those.
drop index sessions_by_owner, sessions_by_project;
create index sessions_by_owner on sessions (project, owner, updated_at, id) where parent is null;
create index sessions_by_age on sessions (project, updated_at, id) where parent is null;
create index sessions_with_parent on sessions (project) where parent is not null;

-- Its user's data has been erased, so a model call that is booked afterwards must not name them.
alter table deleted_runs add erased boolean not null default false;
