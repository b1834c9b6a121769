name: Hat
children: [{name: Feather}]
