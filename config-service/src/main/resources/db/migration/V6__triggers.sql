-- Each trigger's roles and what it follows, in JSON.
alter table revision add triggers text not null default '{}';

-- What the live revision's triggers follow, and since when, in JSON. Null if none follows anything.
alter table project add watches text;
create index project_watching on project (name) where watches is not null;
