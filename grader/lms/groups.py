"""Give each member of a group a copy of the group's work."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from grader.lms.identify import index
from grader.lms.parcels import Parcel, Unplaced
from grader.lms.roster import Listed, Roster
from grader.lms.system import System
from grader.model.person import name_key


@dataclass
class SharedOut:
    parcels: list[Parcel] = field(default_factory=list)
    # The members' ids, by their group's name.
    members: dict[str, list[str]] = field(default_factory=dict)
    unplaced: Unplaced = field(default_factory=dict)


def share_out(system: System, parcels: list[Parcel], roster: Roster, own_keys: bool) -> SharedOut:
    """A parcel is a group's if it bears a name from the roster's group column.

    `own_keys` says whether the roster's numbers are those of this download.
    """
    groups = index(roster.rows, lambda row: [name_key(row.group)])
    by_number = {row.person.lms_id: row for row in roster.rows if own_keys}
    keys = defaultdict(set)
    for parcel in parcels:
        keys[name_key(parcel.label.name)].add(parcel.label.key)

    shared = SharedOut()
    for parcel in parcels:
        name = name_key(parcel.label.name)
        members, numbered = groups[name], by_number.get(parcel.label.key)
        if not members or (numbered and name in numbered.person.name_keys):
            shared.parcels.append(parcel)
        elif len(keys[name]) > 1 or len({member.group for member in members}) > 1:
            shared.unplaced |= parcel.unplaced(f"several groups are called {members[0].group}")
        elif numbered and not system.numbers_groups and numbered not in members:
            why = f"it is {numbered.person.id}'s, whom the roster has not in {members[0].group}"
            shared.unplaced |= parcel.unplaced(why)
        else:
            shared.members[members[0].group] = [member.person.id for member in members]
            shared.parcels += [_copy_for(member, parcel, own_keys) for member in members]
    return shared


def _copy_for(member: Listed, parcel: Parcel, own_keys: bool) -> Parcel:
    """The group's own key is dropped, as it may be another student's too."""
    person = member.person
    label = replace(parcel.label, key=person.lms_id if own_keys else "", name=person.name)
    return replace(parcel, label=label, student=person.id)
