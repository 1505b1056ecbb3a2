alter table calls
    drop constraint calls_status_check,
    add check (status in ('SUCCEEDED', 'FAILED', 'UNKNOWN', 'NEEDS_INPUT')),
    -- In JSON, what a result has beside its text; of an open call, its latest progress or question.
    add detail    text,
    -- Orders the details of an open call.
    add serial    bigint  not null default 0,
    -- These two are left by any replica for the one that holds the call.
    add reply     text,
    add cancelled boolean not null default false;

-- Users' own tokens. Whatever is `sealed` is so under the project's data key, which config-service keeps.
create table connections (
    project        uuid        not null,
    owner          text        not null,
    server         text        not null,
    -- New for each account that is connected, so that it gets a new MCP session.
    id             uuid        not null,
    -- A digest of the server's address and settings: the tokens are used under no others.
    binding        text        not null,
    sealed         text        not null,
    renewing_until timestamptz,
    connected_at   timestamptz not null default now(),
    primary key (project, owner, server)
);

create table invitations (
    project    uuid        not null,
    owner      text        not null,
    server     text        not null,
    id         text        not null unique,
    user_name  text        not null,
    revision   integer     not null,
    expires_at timestamptz not null,
    -- Sealed tokens that wait for their code, and how often one has been tried.
    pending    text,
    tries      integer     not null default 0,
    primary key (project, owner, server)
);

-- Clients that Rookery has registered for itself.
create table oauth_clients (
    project  uuid not null,
    registry text not null,
    id       text not null,
    sealed   text not null,
    primary key (project, registry)
);
