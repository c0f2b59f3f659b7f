kind: Variable
name: MemberName
scope: User
