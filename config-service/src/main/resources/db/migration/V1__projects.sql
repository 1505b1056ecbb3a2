-- Names are compared byte by byte, so that lists have the same order in every database locale.

create table project (
    id            uuid primary key,
    name          text collate "C" not null unique,
    live          integer,
    last_revision integer not null default 0,
    -- Whether the live revision has `kafka`.
    takes_tasks   boolean not null default false,
    created_at    timestamptz not null default now()
);

-- The JSON is kept as text, because jsonb would lose the order of the agents.
create table revision (
    id          uuid primary key,
    project_id  uuid not null references project on delete cascade,
    number      integer not null,
    document    text not null,
    variables   text not null,
    spec        text not null,
    takes_tasks boolean not null,
    task_roles  text not null,
    saved_by    text not null,
    saved_at    timestamptz not null,
    unique (project_id, number)
);

create table secret (
    id         uuid primary key,
    project_id uuid not null references project on delete cascade,
    name       text collate "C" not null,
    key_id     text not null,
    ciphertext bytea not null,
    updated_at timestamptz not null,
    unique (project_id, name)
);

create table variable (
    id         uuid primary key,
    project_id uuid not null references project on delete cascade,
    name       text collate "C" not null,
    value      text not null,
    updated_at timestamptz not null,
    unique (project_id, name)
);

create table api_key (
    id         uuid primary key,
    project_id uuid not null references project on delete cascade,
    digest     text not null unique,
    name       text,
    caller     text not null,
    created_at timestamptz not null
);
create index on api_key (project_id, id);

-- What is left of a deleted project: other services erase their data by this id.
create table tombstone (
    id             uuid primary key,
    name           text not null,
    topics_removed boolean not null,
    deleted_at     timestamptz not null
);
create index on tombstone (name) where not topics_removed;
