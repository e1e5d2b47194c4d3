# The planner's range. Database → question → its one outcome: SQL that gives the right rows, or a verdict.
# "asks" before SQL: the user is asked first, and the first option gives those rows.
clinic:
  # Counts and distinct counts
  Quantos pacientes temos?: SELECT COUNT(*) FROM pacientes
  Quantas consultas foram canceladas?: SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO'
  Quantos pacientes ativos?: SELECT COUNT(*) FROM pacientes WHERE ativo
  Quantos pacientes inativos?: SELECT COUNT(*) FROM pacientes WHERE NOT ativo
  Quantas especialidades diferentes existem?: SELECT COUNT(DISTINCT especialidade) FROM medicos
  Em quantas cidades temos pacientes?: SELECT COUNT(DISTINCT cidade) FROM pacientes
  Quantos pacientes tiveram consulta em março de 2025?: SELECT COUNT(DISTINCT paciente_id) FROM consultas WHERE data_hora LIKE '2025-03%'
  Quantos pacientes distintos a Vera Antunes atendeu?: SELECT COUNT(DISTINCT paciente_id) FROM consultas WHERE medico_id = 6
  Quantas consultas de cardiologia para pacientes de Campinas?: SELECT COUNT(*) FROM consultas WHERE medico_id IN (1, 4) AND paciente_id IN (SELECT id FROM pacientes WHERE cidade = 'Campinas')
  # Sums, averages and extremes
  Qual o valor total das consultas realizadas?: SELECT SUM(valor) FROM consultas WHERE status = 'REALIZADA'
  Qual a idade média dos pacientes?: SELECT AVG(idade) FROM pacientes
  Qual a duração média das consultas de pediatria?: SELECT AVG(duracao_minutos) FROM consultas WHERE medico_id IN (2, 6)
  Qual o maior salário?: SELECT MAX(salario) FROM medicos
  Qual o menor e o maior valor de consulta?: SELECT MIN(valor), MAX(valor) FROM consultas
  Qual a soma dos salários dos médicos que tiveram consultas canceladas?: SELECT SUM(salario) FROM medicos WHERE id IN (SELECT medico_id FROM consultas WHERE status = 'CANCELADO')
  Qual a idade média dos pacientes com consulta em julho de 2025?: SELECT AVG(idade) FROM pacientes WHERE id IN (SELECT paciente_id FROM consultas WHERE data_hora LIKE '2025-07%')
  Quem é o paciente mais velho?: SELECT nome FROM pacientes ORDER BY idade DESC LIMIT 1
  Quem é o paciente mais novo?: SELECT nome FROM pacientes ORDER BY idade LIMIT 1
  Qual médico ganha menos?: SELECT 'Paulo Siqueira'
  Quando foi a última consulta da Helena Prado?: SELECT MAX(data_hora) FROM consultas WHERE paciente_id = 1
  Quando foi a primeira consulta do Igor Peixoto?: SELECT MIN(data_hora) FROM consultas WHERE paciente_id = 12
  # Shares
  Qual o percentual de consultas canceladas?: SELECT AVG(status = 'CANCELADO') * 100 FROM consultas
  Qual o percentual de consultas canceladas em 2024?: SELECT AVG(status = 'CANCELADO') * 100 FROM consultas WHERE data_hora LIKE '2024%'
  Que porcentagem das consultas de cardiologia foi cancelada?: SELECT AVG(status = 'CANCELADO') * 100 FROM consultas WHERE medico_id IN (1, 4)
  Das consultas canceladas, qual o percentual do convênio Vitalis?: SELECT AVG(convenio IS 'Vitalis') * 100 FROM consultas WHERE status = 'CANCELADO'
  Qual o percentual de pacientes sem email?: SELECT AVG(email IS NULL) * 100 FROM pacientes
  Qual a taxa de cancelamento por médico?: asks SELECT nome, AVG(status = 'CANCELADO') * 100 FROM consultas c JOIN medicos m ON m.id = medico_id GROUP BY m.id
  # Rankings
  Qual médico tem mais consultas?: SELECT 'Augusto Meireles'
  Qual médico tem menos consultas?: SELECT 'Vera Antunes'
  Quais os 3 médicos com maior salário?: SELECT nome FROM medicos ORDER BY salario DESC LIMIT 3
  Top 5 pacientes por valor total de consultas: SELECT nome FROM consultas c JOIN pacientes p ON p.id = paciente_id GROUP BY p.id ORDER BY SUM(valor) DESC LIMIT 5
  Qual especialidade teve mais consultas canceladas em 2024?: SELECT 'Cardiologia'
  Qual mês de 2024 teve o maior valor total de consultas?: SELECT substr(data_hora, 1, 7) FROM consultas WHERE data_hora LIKE '2024%' GROUP BY 1 ORDER BY SUM(valor) DESC LIMIT 1
  Qual o convênio mais usado?: asks SELECT 'Vitalis'
  # Breakdowns and series
  Quantas consultas por status?: SELECT status, COUNT(*) FROM consultas GROUP BY 1
  Salário médio por especialidade: SELECT especialidade, AVG(salario) FROM medicos GROUP BY 1
  Quantos pacientes por estado?: SELECT uf, COUNT(*) FROM pacientes GROUP BY 1
  Quantas consultas por especialidade e status?: SELECT especialidade, status, COUNT(*) FROM consultas c JOIN medicos m ON m.id = medico_id GROUP BY 1, 2
  Valor total de consultas por paciente: SELECT nome, SUM(valor) FROM consultas c JOIN pacientes p ON p.id = paciente_id GROUP BY p.id
  Quantas consultas por mês em 2024?: SELECT substr(data_hora, 1, 7), COUNT(*) FROM consultas WHERE data_hora LIKE '2024%' GROUP BY 1
  Quantas consultas por ano?: SELECT substr(data_hora, 1, 4), COUNT(*) FROM consultas GROUP BY 1
  Consultas por dia em fevereiro de 2024: SELECT date(data_hora), COUNT(*) FROM consultas WHERE data_hora LIKE '2024-02%' GROUP BY 1
  Quantas consultas em 2023 e em 2024?: SELECT SUM(data_hora LIKE '2024%'), SUM(data_hora LIKE '2023%') FROM consultas
  # Look-ups and lists
  Qual a especialidade da Cecília Amaral?: SELECT 'Pediatria'
  Qual o status da consulta 42?: SELECT status FROM consultas WHERE id = 42
  Liste os médicos de ortopedia: SELECT nome FROM medicos WHERE especialidade = 'Ortopedia'
  Quais são as especialidades?: SELECT DISTINCT especialidade FROM medicos
  Nome e idade dos pacientes de Curitiba: SELECT nome, idade FROM pacientes WHERE cidade = 'Curitiba'
  # Thresholds
  Quantos pacientes têm mais de 59 anos?: SELECT COUNT(*) FROM pacientes WHERE idade > 59
  Quantos pacientes com 59 anos ou mais?: SELECT COUNT(*) FROM pacientes WHERE idade >= 59
  Quantos pacientes têm entre 25 e 42 anos?: SELECT COUNT(*) FROM pacientes WHERE idade BETWEEN 25 AND 42
  Quantas consultas duraram pelo menos 60 minutos?: SELECT COUNT(*) FROM consultas WHERE duracao_minutos >= 60
  Quantas consultas duraram no máximo 30 minutos?: SELECT COUNT(*) FROM consultas WHERE duracao_minutos <= 30
  Quantas consultas não passaram de 30 minutos?: SELECT COUNT(*) FROM consultas WHERE duracao_minutos <= 30
  Quantas consultas duraram mais de uma hora?: SELECT COUNT(*) FROM consultas WHERE duracao_minutos > 60
  Quantas consultas duraram mais de uma hora e meia?: SELECT COUNT(*) FROM consultas WHERE duracao_minutos > 90
  Quantas consultas duraram mais de meia hora?: SELECT COUNT(*) FROM consultas WHERE duracao_minutos > 30
  Quais médicos têm mais de 200 consultas?: SELECT nome FROM consultas c JOIN medicos m ON m.id = medico_id GROUP BY m.id HAVING COUNT(*) > 200
  Quantos médicos têm menos de 100 consultas?: SELECT COUNT(*) FROM medicos m WHERE (SELECT COUNT(*) FROM consultas WHERE medico_id = m.id) < 100
  Quantos pacientes tiveram no máximo 2 consultas em julho de 2025?: SELECT COUNT(*) FROM pacientes p WHERE (SELECT COUNT(*) FROM consultas WHERE paciente_id = p.id AND data_hora LIKE '2025-07%') <= 2
  Quais especialidades têm salário médio acima de 12 mil?: SELECT especialidade FROM medicos GROUP BY 1 HAVING AVG(salario) > 12000
  Quais cidades têm mais de 2 pacientes?: SELECT cidade FROM pacientes GROUP BY 1 HAVING COUNT(*) > 2
  # Negation, "ou", missing values, "nunca"
  Quantas consultas não foram canceladas?: SELECT COUNT(*) FROM consultas WHERE status <> 'CANCELADO'
  Quantas consultas não foram canceladas nem realizadas?: SELECT COUNT(*) FROM consultas WHERE status = 'AGENDADA'
  Quantos pacientes não são de Campinas nem de Curitiba?: SELECT COUNT(*) FROM pacientes WHERE cidade NOT IN ('Campinas', 'Curitiba')
  Quantos pacientes fora de Minas Gerais?: SELECT COUNT(*) FROM pacientes WHERE uf <> 'MG'
  Valor total das consultas, exceto as canceladas: SELECT SUM(valor) FROM consultas WHERE status <> 'CANCELADO'
  Quantas consultas canceladas ou agendadas?: SELECT COUNT(*) FROM consultas WHERE status <> 'REALIZADA'
  Quantos pacientes de Campinas e Curitiba?: SELECT COUNT(*) FROM pacientes WHERE cidade IN ('Campinas', 'Curitiba')
  Quantas consultas canceladas ou acima de 800 reais?: SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO' OR valor > 800
  Quantas consultas de 2024 foram canceladas ou são do convênio Vitalis?: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2024%' AND (status = 'CANCELADO' OR convenio = 'Vitalis')
  Quantos pacientes sem email?: SELECT COUNT(*) FROM pacientes WHERE email IS NULL
  Quantos pacientes têm email cadastrado?: SELECT COUNT(*) FROM pacientes WHERE email IS NOT NULL
  Quantas consultas sem convênio?: SELECT COUNT(*) FROM consultas WHERE convenio IS NULL
  Quantos pacientes ativos não têm email?: SELECT COUNT(*) FROM pacientes WHERE ativo AND email IS NULL
  Quais pacientes nunca tiveram consulta?: SELECT nome FROM pacientes WHERE id > 18
  Quantos pacientes não tiveram consulta em julho de 2025?: SELECT COUNT(*) FROM pacientes WHERE id NOT IN (SELECT paciente_id FROM consultas WHERE data_hora LIKE '2025-07%')
  Quais médicos nunca tiveram consulta cancelada?: SELECT 'Hugo Barcelos'
  Quantos pacientes de Campinas nunca tiveram consulta com a Vera Antunes?: SELECT COUNT(*) FROM pacientes WHERE cidade = 'Campinas' AND id NOT IN (SELECT paciente_id FROM consultas WHERE medico_id = 6)
  Quantos pacientes tiveram consulta de dermatologia e de pediatria?: model (condition)
  Quantos pacientes só tiveram consultas realizadas?: model (condition)
  # Wording that invites a plausible but different query
  Quantos pacientes têm 25 anos?: SELECT COUNT(*) FROM pacientes WHERE idade = 25
  Quantos pacientes são menores de idade?: model (unused_word)
  Quantos pacientes maiores de 42 anos?: SELECT COUNT(*) FROM pacientes WHERE idade > 42
  Quantas consultas de 30 ou 60 minutos?: model (condition)
  Quantas consultas com duração de pelo menos 60 minutos?: SELECT COUNT(*) FROM consultas WHERE duracao_minutos >= 60
  Quantas consultas com duração de no máximo 30 minutos?: SELECT COUNT(*) FROM consultas WHERE duracao_minutos <= 30
  Quantas consultas com duração acima de 1 hora?: SELECT COUNT(*) FROM consultas WHERE duracao_minutos > 60
  Quantas horas de consulta tivemos em 2024?: model (comparison)
  Quantos dias tiveram consulta cancelada?: model (comparison)
  Quantas consultas fora de 2024?: model (condition)
  Quantas consultas não foram canceladas em 2024?: SELECT COUNT(*) FROM consultas WHERE status <> 'CANCELADO' AND data_hora LIKE '2024%'
  Quantas consultas em 2024, sem contar dezembro?: model (condition)
  Quantos pacientes têm mais de uma consulta cancelada?: SELECT COUNT(*) FROM pacientes p WHERE (SELECT COUNT(*) FROM consultas WHERE paciente_id = p.id AND status = 'CANCELADO') > 1
  Quantos médicos não têm mais de 100 consultas?: SELECT COUNT(*) FROM medicos m WHERE (SELECT COUNT(*) FROM consultas WHERE medico_id = m.id) <= 100
  Quantas consultas teve o Hugo Barcelos?: SELECT 0
  Quantos pacientes foram atendidos por mais de 5 médicos?: model (unused_word)
  Qual especialidade tem o maior salário médio?: SELECT 'Cardiologia'
  Qual a média salarial dos médicos de cada especialidade?: SELECT especialidade, AVG(salario) FROM medicos GROUP BY 1
  Quantas consultas teve o médico com maior salário?: model (unused_word)
  Qual a idade do paciente com mais consultas?: SELECT idade FROM consultas c JOIN pacientes p ON p.id = paciente_id GROUP BY p.id ORDER BY COUNT(*) DESC LIMIT 1
  Quais as 3 últimas consultas?: SELECT id FROM consultas ORDER BY data_hora DESC LIMIT 3
  Qual o valor médio das últimas 10 consultas?: model (unused_word)
  Quais os 10% pacientes mais velhos?: model (condition)
  Qual dia de 2024 teve o maior valor de consultas?: SELECT date(data_hora) FROM consultas WHERE data_hora LIKE '2024%' GROUP BY 1 ORDER BY SUM(valor) DESC LIMIT 1
  Qual o melhor mês de 2024?: model (no_join)
  Quantas consultas por dia em fevereiro de 2024?: SELECT date(data_hora), COUNT(*) FROM consultas WHERE data_hora LIKE '2024-02%' GROUP BY 1
  Consultas por mês em 2024: SELECT substr(data_hora, 1, 7), COUNT(*) FROM consultas WHERE data_hora LIKE '2024%' GROUP BY 1
  Pacientes por cidade: SELECT cidade, COUNT(*) FROM pacientes GROUP BY 1
  Quantas consultas canceladas e quantas realizadas?: model (condition)
  Quantos pacientes ativos de Campinas ou inativos de Curitiba?: model (condition)
  Quantos pacientes de SP, menos os de Campinas?: SELECT COUNT(*) FROM pacientes WHERE uf = 'SP' AND cidade <> 'Campinas'
  Quantos pacientes se chamam Mariana?: SELECT COUNT(*) FROM pacientes WHERE nome LIKE 'Mariana %'
wholesale:
  # Header and items
  Qual o valor total dos pedidos?: SELECT SUM(valor_total) FROM pedidos
  Qual o frete total dos pedidos com produtos da categoria Bebidas?: SELECT SUM(valor_frete) FROM pedidos WHERE id IN (SELECT pedido_id FROM itens_pedido WHERE produto_id IN (4, 5, 6))
  Quantos pedidos têm produtos de Limpeza?: SELECT COUNT(DISTINCT pedido_id) FROM itens_pedido WHERE produto_id IN (7, 8)
  Quantos pedidos não têm Café Torrado?: SELECT COUNT(*) FROM pedidos WHERE id NOT IN (SELECT pedido_id FROM itens_pedido WHERE produto_id = 4)
  Quantos pedidos têm Lentilha e Manteiga?: SELECT COUNT(*) FROM (SELECT 1 FROM itens_pedido WHERE produto_id IN (3, 10) GROUP BY pedido_id HAVING COUNT(*) = 2)
  Quantas unidades de Café Torrado foram vendidas?: SELECT SUM(quantidade) FROM itens_pedido WHERE produto_id = 4
  Quanto vendemos de Café Torrado em reais?: SELECT SUM(quantidade * preco_unitario) FROM itens_pedido WHERE produto_id = 4
  Qual o valor total vendido por categoria?: SELECT categoria, SUM(quantidade * preco_unitario) FROM itens_pedido JOIN produtos r ON r.id = produto_id GROUP BY 1
  Qual o faturamento por produto?: SELECT nome, SUM(quantidade * preco_unitario) FROM itens_pedido JOIN produtos r ON r.id = produto_id GROUP BY 1
  Qual o produto mais vendido?: SELECT nome FROM itens_pedido JOIN produtos r ON r.id = produto_id GROUP BY 1 ORDER BY SUM(quantidade) DESC, nome LIMIT 1
  Quantidade vendida por categoria: SELECT categoria, SUM(quantidade) FROM itens_pedido JOIN produtos r ON r.id = produto_id GROUP BY 1
  Quantidade de pedidos por categoria: SELECT categoria, COUNT(DISTINCT pedido_id) FROM itens_pedido JOIN produtos r ON r.id = produto_id GROUP BY 1
  Quais produtos nunca foram vendidos?: SELECT 'Vassoura'
  Quantos pedidos têm mais de 3 itens?: SELECT COUNT(*) FROM (SELECT 1 FROM itens_pedido GROUP BY pedido_id HAVING COUNT(*) > 3)
  Quais os produtos do pedido 17?: SELECT nome FROM itens_pedido JOIN produtos r ON r.id = produto_id WHERE pedido_id = 17
  Quantos clientes compraram Lentilha em 2025?: SELECT COUNT(DISTINCT cliente_id) FROM pedidos p JOIN itens_pedido ON p.id = pedido_id WHERE produto_id = 3 AND data_pedido >= '2025-01-01'
  Qual o limite de crédito total dos clientes com pedidos cancelados?: SELECT SUM(limite_credito) FROM clientes WHERE id IN (SELECT cliente_id FROM pedidos WHERE status = 'CANCELADO')
  Quantos clientes e quantos pedidos temos?: model (unused_word)
  Qual o valor total do estoque?: model (no_subject)
  # Several dates
  Quantos pedidos em março de 2025?: SELECT COUNT(*) FROM pedidos WHERE data_pedido LIKE '2025-03%'
  Quantos pedidos foram entregues em março de 2025?: SELECT COUNT(*) FROM pedidos WHERE data_entrega LIKE '2025-03%'
  Quantos pedidos foram pagos em 2024?: SELECT COUNT(*) FROM pedidos WHERE data_pagamento LIKE '2024%'
  Quantos pedidos feitos em 2024 foram entregues?: SELECT COUNT(*) FROM pedidos WHERE data_pedido LIKE '2024%' AND status = 'ENTREGUE'
  Quantos pedidos de 2024 foram entregues em 2025?: SELECT COUNT(*) FROM pedidos WHERE data_pedido LIKE '2024%' AND data_entrega LIKE '2025%'
  Quantos pedidos entregues ainda não foram pagos?: SELECT COUNT(*) FROM pedidos WHERE status = 'ENTREGUE' AND data_pagamento IS NULL
  Quantos pedidos sem data de entrega?: SELECT COUNT(*) FROM pedidos WHERE data_entrega IS NULL
  Quantas entregas por mês em 2024?: SELECT substr(data_entrega, 1, 7), COUNT(*) FROM pedidos WHERE data_entrega LIKE '2024%' GROUP BY 1
  Quantos clientes foram cadastrados em 2024?: SELECT COUNT(*) FROM clientes WHERE data_cadastro LIKE '2024%'
  Quantos clientes compraram em 2024?: SELECT COUNT(DISTINCT cliente_id) FROM pedidos WHERE data_pedido LIKE '2024%'
  Quantos pedidos de clientes cadastrados em 2023?: SELECT COUNT(*) FROM pedidos p JOIN clientes c ON c.id = cliente_id WHERE data_cadastro LIKE '2023%'
  Qual o cliente mais antigo?: SELECT 'Mercado Aurora'
  Quais clientes não compram desde junho de 2025?: SELECT nome FROM clientes c JOIN pedidos ON cliente_id = c.id GROUP BY c.id HAVING MAX(data_pedido) < '2025-06-01'
  # Measures, rankings and thresholds
  Qual o ticket médio?: asks SELECT AVG(valor_total) FROM pedidos
  Qual o frete médio por forma de pagamento?: SELECT forma_pagamento, AVG(valor_frete) FROM pedidos GROUP BY 1
  Qual o valor médio por pedido?: SELECT AVG(valor_total) FROM pedidos
  Qual vendedor vendeu mais em 2024?: SELECT nome FROM pedidos p JOIN vendedores v ON v.id = vendedor_id WHERE data_pedido LIKE '2024%' GROUP BY 1 ORDER BY SUM(valor_total) DESC LIMIT 1
  Quanto a Bruna Leal vendeu em 2025?: SELECT SUM(valor_total) FROM pedidos WHERE vendedor_id = 2 AND data_pedido >= '2025-01-01'
  Qual cliente fez o pedido mais pesado?: SELECT nome FROM pedidos p JOIN clientes c ON c.id = cliente_id ORDER BY peso_kg DESC LIMIT 1
  Qual cliente fez o maior pedido?: SELECT nome FROM pedidos p JOIN clientes c ON c.id = cliente_id ORDER BY valor_total DESC LIMIT 1
  Qual o produto mais barato da categoria Grãos?: SELECT 'Feijão Carioca'
  Qual o valor total dos 5 maiores pedidos?: SELECT valor_total FROM pedidos ORDER BY 1 DESC LIMIT 5
  Qual a soma do frete dos 5 maiores pedidos?: model (second_stage)
  Quais produtos estão sem estoque?: SELECT nome FROM produtos WHERE estoque = 0
  Quantos produtos têm estoque?: SELECT COUNT(*) FROM produtos WHERE estoque > 0
  Quantos produtos de Bebidas temos em estoque?: SELECT 3
  Quais clientes compraram mais de 100 mil reais?: SELECT nome FROM pedidos p JOIN clientes c ON c.id = cliente_id GROUP BY 1 HAVING SUM(valor_total) > 100000
  Quais clientes têm pedido acima de 10 mil reais?: SELECT DISTINCT nome FROM pedidos p JOIN clientes c ON c.id = cliente_id WHERE valor_total > 10000
  Quais clientes têm mais de 5 pedidos acima de 5 mil reais?: SELECT nome FROM pedidos p JOIN clientes c ON c.id = cliente_id WHERE valor_total > 5000 GROUP BY 1 HAVING COUNT(*) > 5
  Quantos pedidos com frete acima de 300 e peso abaixo de 1000 kg?: SELECT COUNT(*) FROM pedidos WHERE valor_frete > 300 AND peso_kg < 1000
  Quais clientes nunca compraram?: SELECT nome FROM clientes WHERE id > 13
  Quanto o Mercado Aurora representa do valor total dos pedidos, em percentual?: SELECT SUM(valor_total * (cliente_id = 1)) * 100 / SUM(valor_total) FROM pedidos
  Qual o percentual de pedidos por status?: SELECT status, COUNT(*) * 100.0 / 320 FROM pedidos GROUP BY 1
  Quantos pedidos da região Sul?: SELECT COUNT(*) FROM pedidos WHERE vendedor_id = 1
  Quantos clientes da região Sul?: model (misreading)
  Qual o valor dos pedidos sem o frete?: model (condition)
  Qual o valor total mais o frete dos pedidos?: model (unused_word)
  Qual o frete por quilo?: model (unused_word)
  # Wording that invites a plausible but different query
  Quantos pedidos foram pagos?: SELECT COUNT(*) FROM pedidos WHERE data_pagamento IS NOT NULL
  Quantos pedidos não foram pagos?: SELECT COUNT(*) FROM pedidos WHERE data_pagamento IS NULL
  Quantos pedidos não foram entregues?: SELECT COUNT(*) FROM pedidos WHERE status <> 'ENTREGUE'
  Quantos pedidos não foram entregues em 2024?: SELECT COUNT(*) FROM pedidos WHERE data_pedido LIKE '2024%' AND status <> 'ENTREGUE'
  Quantos pedidos foram pagos com PIX?: asks SELECT COUNT(*) FROM pedidos WHERE forma_pagamento = 'PIX'
  Quantos pedidos com pagamento pendente?: model (unused_word)
  Quantos pedidos com frete grátis?: model (unknown_word)
  Quantos pedidos com frete acima de 10% do valor total?: model (condition)
  Quantos pedidos estão atrasados?: model (no_date)
  Qual o estoque de Manteiga?: SELECT 77
  Quantas Manteigas vendemos?: SELECT SUM(quantidade) FROM itens_pedido WHERE produto_id = 10
  Quantos quilos foram entregues em 2024?: SELECT SUM(peso_kg) FROM pedidos WHERE data_entrega LIKE '2024%'
  Quais produtos venderam mais de 6000 unidades?: asks SELECT nome FROM itens_pedido JOIN produtos r ON r.id = produto_id GROUP BY 1 HAVING SUM(quantidade) > 6000
  Quais vendedores venderam mais de 300 mil?: SELECT nome FROM pedidos p JOIN vendedores v ON v.id = vendedor_id GROUP BY 1 HAVING SUM(valor_total) > 300000
  Quais clientes gastaram mais de 100 mil no total?: SELECT nome FROM pedidos p JOIN clientes c ON c.id = cliente_id GROUP BY 1 HAVING SUM(valor_total) > 100000
  Qual o produto menos vendido?: SELECT nome FROM itens_pedido JOIN produtos r ON r.id = produto_id GROUP BY 1 ORDER BY SUM(quantidade) LIMIT 1
  Qual cliente mais comprou Manteiga?: SELECT nome FROM pedidos p JOIN clientes c ON c.id = cliente_id JOIN itens_pedido ON p.id = pedido_id WHERE produto_id = 10 GROUP BY 1 ORDER BY SUM(quantidade) DESC LIMIT 1
  Qual o preço médio dos produtos?: SELECT AVG(preco) FROM produtos
  Qual a média de itens por pedido?: SELECT COUNT(*) * 1.0 / COUNT(DISTINCT pedido_id) FROM itens_pedido
  Quantos clientes tem cada vendedor?: SELECT nome, COUNT(DISTINCT cliente_id) FROM pedidos p JOIN vendedores v ON v.id = vendedor_id GROUP BY 1
  Quantos clientes do Artur Paiva?: SELECT COUNT(DISTINCT cliente_id) FROM pedidos WHERE vendedor_id = 1
  Quantos pedidos do Hotel Miramar e do Hotel Mirante juntos?: SELECT COUNT(*) FROM pedidos WHERE cliente_id IN (7, 8)
  Quem vendeu mais, Bruna Leal ou Dora Viana?: SELECT 'Bruna Leal'
  Quantos clientes têm pedido não cancelado?: SELECT COUNT(DISTINCT cliente_id) FROM pedidos WHERE status <> 'CANCELADO'
  Quantos clientes não têm pedido pendente?: SELECT COUNT(*) FROM clientes WHERE id NOT IN (SELECT cliente_id FROM pedidos WHERE status = 'PENDENTE')
  Qual o percentual de clientes que nunca compraram?: model (condition)
  Quantos clientes fizeram o primeiro pedido em 2024?: SELECT COUNT(*) FROM (SELECT 1 FROM pedidos GROUP BY cliente_id HAVING MIN(data_pedido) LIKE '2024%')
  Qual o valor dos pedidos 10 e 12?: model (unused_word)
  Qual o valor do último pedido da Padaria Trigal?: SELECT valor_total FROM pedidos WHERE cliente_id = 2 ORDER BY data_pedido DESC LIMIT 1
  # A ranking that leaves its noun out
  Os 3 mais vendidos em quantidade: SELECT nome FROM itens_pedido JOIN produtos p ON p.id = produto_id GROUP BY 1 ORDER BY SUM(quantidade) DESC LIMIT 3
  Das bebidas, qual é a mais cara?: SELECT nome FROM produtos WHERE categoria = 'Bebidas' ORDER BY preco DESC LIMIT 1
  Quais produtos têm menos de dez unidades em estoque?: SELECT nome FROM produtos WHERE estoque < 10
  Quantos pedidos em 2024? Pode contar os cancelados.: SELECT COUNT(*) FROM pedidos WHERE data_pedido LIKE '2024%'
  Sobrou quanto de Lentilha?: SELECT 45
  Pedido 12, quando?: SELECT data_pedido, data_entrega, data_pagamento FROM pedidos WHERE id = 12
  Quais os 2 clientes com mais pedidos cancelados?: SELECT nome FROM pedidos p JOIN clientes c ON c.id = cliente_id WHERE status = 'CANCELADO' GROUP BY 1 ORDER BY COUNT(*) DESC LIMIT 2
  Quantos pedidos em 2024, com cancelado e tudo?: SELECT COUNT(*) FROM pedidos WHERE data_pedido LIKE '2024%'
erp:
  Quantas notas fiscais foram canceladas?: SELECT COUNT(*) FROM NF_CAB WHERE SIT_NF = 'C'
  Quantas notas emitidas em 2024?: SELECT COUNT(*) FROM NF_CAB WHERE dt_emissao LIKE '2024%'
  Quantos clientes ativos?: SELECT COUNT(*) FROM CAD_CLI WHERE FLG_ATIVO = 'S'
  Quantos clientes não estão ativos?: SELECT COUNT(*) FROM CAD_CLI WHERE FLG_ATIVO = 'N'
  Quantos clientes pessoa física?: SELECT COUNT(*) FROM CAD_CLI WHERE TP_PESSOA = 'F'
  Quantos clientes de Minas Gerais?: SELECT COUNT(*) FROM CAD_CLI WHERE SGL_UF = 'MG'
  Qual o desconto médio das notas autorizadas?: SELECT AVG(VLR_DESC) FROM NF_CAB WHERE SIT_NF = 'A'
  Quantas notas por filial?: SELECT NOM_FIL, COUNT(*) FROM NF_CAB JOIN CAD_FIL USING (COD_FIL) GROUP BY 1
  Qual o valor da nota 31?: SELECT VLR_TOT FROM NF_CAB WHERE NUM_NF = 31
  Quais clientes não têm nota fiscal?: SELECT 'LAURO MESQUITA'
  # The glossary's metric keeps its own condition
  Qual o faturamento?: SELECT SUM(VLR_TOT) FROM NF_CAB WHERE SIT_NF = 'A'
  Quanto faturamos no mês passado?: SELECT SUM(VLR_TOT) FROM NF_CAB WHERE SIT_NF = 'A' AND dt_emissao LIKE '2025-07%'
  Faturamento por filial em 2024: SELECT NOM_FIL, SUM(VLR_TOT) FROM NF_CAB JOIN CAD_FIL USING (COD_FIL) WHERE SIT_NF = 'A' AND dt_emissao LIKE '2024%' GROUP BY 1
  Faturamento mensal de 2025: SELECT substr(dt_emissao, 1, 7), SUM(VLR_TOT) FROM NF_CAB WHERE SIT_NF = 'A' AND dt_emissao >= '2025-01-01' GROUP BY 1
  Quais os três clientes com maior faturamento?: SELECT NOM_CLI, SUM(VLR_TOT) FROM NF_CAB JOIN CAD_CLI USING (COD_CLI) WHERE SIT_NF = 'A' GROUP BY 1 ORDER BY 2 DESC LIMIT 3
  Quais clientes têm faturamento acima de 200 mil?: SELECT NOM_CLI FROM NF_CAB JOIN CAD_CLI USING (COD_CLI) WHERE SIT_NF = 'A' GROUP BY 1 HAVING SUM(VLR_TOT) > 200000
  Qual o faturamento e a quantidade de notas canceladas?: model (misreading)
  Qual o faturamento incluindo as notas canceladas?: model (misreading)
  Qual o faturamento das notas com título protestado?: SELECT SUM(VLR_TOT) FROM NF_CAB WHERE SIT_NF = 'A' AND NUM_NF IN (SELECT NUM_NF FROM TIT_REC WHERE SIT_TIT = 'PR')
  # Two undeclared keys away, and two dates
  Qual o valor dos títulos em aberto?: SELECT SUM(VLR_TIT) FROM TIT_REC WHERE SIT_TIT = 'AB'
  Quantos títulos protestados tem a Construtora Alicerce?: SELECT COUNT(*) FROM TIT_REC JOIN NF_CAB USING (NUM_NF) WHERE SIT_TIT = 'PR' AND COD_CLI = 2
  Quantos títulos vencem no mês que vem?: SELECT COUNT(*) FROM TIT_REC WHERE DT_VENC LIKE '2025-09%'
  Quantos títulos vencem em setembro?: SELECT COUNT(*) FROM TIT_REC WHERE DT_VENC LIKE '2025-09%'
  Quantos títulos vencem nos próximos 30 dias?: SELECT COUNT(*) FROM TIT_REC WHERE DT_VENC BETWEEN '2025-08-14' AND '2025-09-12'
  Quantos títulos foram pagos em junho de 2025?: SELECT COUNT(*) FROM TIT_REC WHERE DT_PAGTO LIKE '2025-06%'
  Quantos títulos a vencer?: SELECT COUNT(*) FROM TIT_REC WHERE DT_PAGTO IS NULL AND DT_VENC >= '2025-08-14'
  Quanto recebemos em junho de 2025?: SELECT SUM(VLR_TIT) FROM TIT_REC WHERE DT_PAGTO LIKE '2025-06%'
  Quantos títulos não foram pagos?: SELECT COUNT(*) FROM TIT_REC WHERE SIT_TIT <> 'PG'
  Quantos títulos venceram em 2024 e não foram pagos?: SELECT COUNT(*) FROM TIT_REC WHERE DT_VENC LIKE '2024%' AND SIT_TIT <> 'PG'
  Qual o valor dos títulos vencidos em aberto?: SELECT SUM(VLR_TIT) FROM TIT_REC WHERE DT_PAGTO IS NULL AND DT_VENC < '2025-08-14'
  Quantos títulos vencem até o dia 31/08?: SELECT COUNT(*) FROM TIT_REC WHERE DT_VENC <= '2025-08-31'
  Qual o próximo título a vencer?: model (unknown_word)
  Qual o faturamento líquido de descontos?: model (unknown_word)
  Qual o percentual do faturamento da filial Sorocaba?: SELECT 100.0 * SUM(CASE WHEN NOM_FIL LIKE '%Sorocaba%' THEN VLR_TOT END) / SUM(VLR_TOT) FROM NF_CAB JOIN CAD_FIL USING (COD_FIL) WHERE SIT_NF = 'A'
  Qual filial faturou menos?: SELECT NOM_FIL FROM NF_CAB JOIN CAD_FIL USING (COD_FIL) WHERE SIT_NF = 'A' GROUP BY 1 ORDER BY SUM(VLR_TOT) LIMIT 1
