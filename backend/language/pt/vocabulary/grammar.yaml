# The words that shape a question, whatever the database. Accents and case do not matter.
# Every entry is a comma-separated list of phrases.

# What people type or say, and the single word that stands for it.
rewrites:
  quantos: qtos, qnts, qts, qntos, qtas, qntas, quantas, qnatos, qauntos, cuantos, cuantas
  quanto: qto, qnto, qnt, qt, quanta
  quantidade: qtd, qtde, qtdade, quant
  quem: qm, qem
  quando: qdo, qnd, qndo
  para: pra, pro, pras, pros, p
  que: q, oq
  não: n, ñ, naum
  você: vc, vcs, cê, vocês
  também: tb, tbm
  hoje: hj
  está: tá, tão, tava, tavam
  número: nro, n°, nr
  códigos: ids
  email: e mail, e mails, correio eletrônico, endereço de email, endereço de e mail
  telefone: número de telefone, número do telefone, tel, números de telefone
  situação: >-
    em que pé, que pé, estado atual, em que estado está, como anda, como andam, como ser que anda,
    como ser que está
  ordem: ordem de serviço, ordens de serviço
  custa: sai por, saiu por, saem por, sai a, saindo a, saindo por, saem a
  anteontem: antes de ontem
  ticket: tíquete, tiquete
  iniciado: deram entrada, deu entrada, dado entrada
  lecionar: dá aula, dão aula, dar aula, deu aula, dá aulas, dão aulas, dando aula
  remunerado: bem pago, bem pagos, bem paga, bem pagas, bem remunerado, bem remunerados
  pendente: a receber, para receber, pra receber, a pagar, para pagar, pra pagar
  uf: unidade da federação, unidades da federação, unidade federativa
  prenome: primeiro nome, primeiros nomes
  colegial: ensino médio
  escolaridade: grau de instrução, nível de instrução, grau de escolaridade, nível de escolaridade
  demitido: mandado embora, mandados embora, mandada embora, mandadas embora
  checkin: check in, check ins, checkins
  checkout: check out, check outs, checkouts
  wifi: wi fi
  ativo: >-
    em atividade, na ativa, segue na empresa, seguem na empresa, continua na empresa, continuam na empresa,
    ainda está na empresa, ainda estão na empresa, continua com a gente, continuam com a gente,
    continua conosco, continuam conosco, ainda trabalha aqui, ainda trabalham aqui
  inativo: fora de linha
  física: pessoa física, pessoas físicas
  jurídica: pessoa jurídica, pessoas jurídicas

cues:
  count: >-
    quantos, número de, quantidade de, quantidade, contagem, conte, conta para mim, contar, quantos vezes,
    número total de, quantidade total de, quanto gente, how many, number of, count
  how_much: quanto, how much
  sum: >-
    total, totais, soma, some, somar, somam, somou, somaram, somando, somado, somada, somados, somadas,
    somatório, somatória, totaliza, totalizam, totalizou, totalizando, montante, juntando, sum, totalizar,
    totalize
  overall: no total, ao todo, no geral, em geral, tudo, juntos, juntas, de tudo, altogether
  average: média, médio, médias, médios, em média, na média, average, mean
  most: mais, most
  least: menos, least, fewest
  largest: >-
    maior, maiores, máximo, máxima, melhor, melhores, mais alto, mais alta, mais altos, mais altas, recorde,
    highest, largest, biggest, maximum
  smallest: >-
    menor, menores, mínimo, mínima, pior, piores, mais baixo, mais baixa, mais baixos, mais baixas, lowest,
    smallest, minimum, mais em conta
  commonest: >-
    mais comum, mais comuns, mais frequente, mais frequentes, mais popular, mais populares, maioria,
    maior parte, mais vezes, mais recorrente, mais recorrentes, mais pedido, mais pedida, mais pedidas,
    mais escolhido, mais escolhida, mais procurado, mais procurada, mais usado, mais usada,
    mais utilizado, mais utilizada
  latest: >-
    último, última, últimos, últimas, mais recente, mais recentes, mais recentemente, por último,
    menos tempo de casa, menos tempo de empresa, há menos tempo
  earliest: >-
    primeiro, primeira, primeiros, primeiras, mais antigo, mais antiga, mais antigos, mais antigas,
    mais tempo de casa, mais tempo de empresa, há mais tempo, mais veterano, mais veterana
  top: >-
    top, ranking, campeão, campeã, campeões, líder, principais, carro chefe, lidera, lideram, liderou,
    recordista, aumenta para, amplia para, reduz para
  share: >-
    porcentagem, percentual, percentagem, quantos por cento, quanto por cento, quantos porcento,
    quanto porcento, quantos %, %, proporção, participação, fatia, taxa de, índice de, percentage, percent,
    fração, parcela do total
  distinct: >-
    diferentes, diferente, distintos, distintas, únicos, únicas, sem repetir, sem repetir ninguém,
    sem repetição, sem duplicar, distinct, different
  by: >-
    por, cada, por cada, para cada, em cada, de cada, conforme, de acordo com, per, by, each, aberto por,
    segmentado por, discriminado por, estratificado por
  above: >-
    >, posterior a, mais de, mais que, mais do que, acima de, acima do, acima da, acima dos, maior que,
    maior do que, maiores que, maiores de, maior de, superior a, superiores a, passa de, passam de, passou de,
    passaram de, ultrapassa, ultrapassam, ultrapassou, ultrapassaram, excede, excedem, more than, over, above,
    supera, superam, superou, superaram, excedeu, excederam, estourou, estouraram, para lá de, que passe de,
    passando de, passa dos, passam dos, passou dos, passaram dos
  at_least: >-
    pelo menos, >=, ≥, ao menos, no mínimo, a partir de, maior ou igual a, igual ou superior a, at least
  below: >-
    por menos de, <, menos de, menos que, menos do que, abaixo de, abaixo do, abaixo da, abaixo dos, menor que,
    menor do que, menores que, menores de, menor de, inferior a, inferiores a, less than, below, não chega a,
    não chegam a, não chegou a, não chegaram a, anterior a
  at_most: >-
    no máximo, <=, ≤, até, menor ou igual a, igual ou inferior a, at most, não passa de, não passam de,
    não passou de, não passaram de
  or_more: ou mais, para cima, ou acima
  or_less: ou menos, para baixo, ou abaixo
  equal: igual a, =, iguais a, exatamente
  after: depois de, depois do, depois da, após
  before: antes de, antes do, antes da
  among: entre, dentre, between, among
  "not": >-
    não, <>, !=, nem, fora de, fora do, fora da, diferente de, diferentes de, not, não está mais,
    não estão mais, não ser mais, não são mais
  except: >-
    exceto, tirando, tira, tire, menos as, menos os, sem contar, sem considerar, sem incluir, não contando,
    excluindo, desconsiderando, desconsidera, ignorando, ignora, fora as, fora os, salvo, sem as, sem os,
    descontando, com exceção, except, excluding, fora, tirando fora, deixando de fora, deixa de fora,
    desconsidere, ignore, a não ser, afora
  without: sem, without
  never: nunca, jamais, nenhum, nenhuma, nada, never
  including: >-
    incluindo, inclusive, contando, contando até, contando com, incluindo até, mesmo as, mesmo os,
    pode contar, pode incluir, pode considerar, conta também, contando também, considerando também
  has: >-
    com, tem, têm, temos, teve, tiveram, tivemos, tinha, tinham, tenha, tenham, tenho, ter, possui, possuem,
    possuímos, algum, alguma, alguns, algumas, qualquer, pelo menos um, pelo menos uma, ao menos um,
    ao menos uma, with
  is: >-
    encontram se, encontra se, se encontram, se encontra, são, foi, foram, era, eram, está, estão, estava,
    estavam, ser, sido, seja, sejam, ficou, ficaram, acabou, acabaram, segue, seguem, continua, continuam,
    permanece, permanecem, sendo
  "and": e, mas, and
  "or": ou, or
  which: >-
    qual, quais, liste, lista, listar, listagem, relação de, relacione, mostre, mostra, mostrar, exiba, exibe,
    retorne, retorna, encontre, traga, traz, which, list, show, o que, o que que, que que, relação dos,
    relação das, listem, listam, elenca, cita, cite, aponta, indica
  who: quem, who
  when: quando, desde quando, em que dia, que dia, when
  name: nome, nomes, chama, chamam, chamado, chamada
  sorted: ordenado por, ordenada por, ordenados por, ordenadas por, em ordem de, ordena por, ordene por
  ascending: ordem alfabética, crescente, em ordem crescente, do menor para o maior, do menor para maior, ascendente
  descending: decrescente, em ordem decrescente, do maior para o menor, do maior para menor, descendente
  this: >-
    ele, ela, dele, dela, nele, nela, esse, essa, desse, dessa, nesse, nessa, este, deste, desta, aquele,
    aquela, daquele, daquela, naquele, naquela, essa pessoa, dessa pessoa, essa empresa, dessa empresa, de lá
  these: >-
    eles, elas, deles, delas, neles, nelas, esses, essas, desses, dessas, nesses, nessas, estes, estas,
    destes, destas, aqueles, aquelas, daqueles, daquelas, disso, isso, nisso, nesse período, desse período,
    no mesmo período, desse total, desse valor, nesse mês, nesse ano, naquele ano, naquele mês, dos que,
    das que, them, those
  instead: em vez de, em vez da, em vez do, ao invés de, ao invés da, ao invés do, no lugar de, no lugar da, no lugar do
  also: também
  only: >-
    contando só, contando apenas, só, somente, apenas, deixa só, deixa apenas, deixe só, filtra, filtre,
    filtrar, filtrando, restringe, exclusivamente, unicamente
  chart: gráfico, gráficos, plota, plote, visualização, chart, graph, plot
  bar_chart: gráfico de barras, gráfico de barra, gráfico de colunas, em barras, bar chart
  line_chart: gráfico de linha, gráfico de linhas, em linha, line chart
  pie_chart: gráfico de pizza, gráfico de rosca, gráfico de setores, em pizza, uma pizza, pie chart
  # The planner leaves these to the model; the check looks for them in its SQL.
  change: >-
    a mais, a menos, diferença, cresceu, cresceram, crescimento, caiu, caíram, queda, aumentou, aumentaram,
    diminuiu, diminuíram, variação, variou, subiu, subiram, melhorou, piorou, dobro, metade, dividido pelo,
    dividida pelo, dividido pela, dividida pela, multiplicado, vezes o, vezes a, razão entre, quanto acima,
    quanto abaixo
  comparison: >-
    compara, compare, comparar, comparando, comparação, comparado, comparada, comparativo, em relação, versus,
    vs, contra, próprio, própria, próprios, próprias, mesma, mesmos, mesmas, o mesmo, do mesmo, no mesmo,
    ambos, ambas, tanto, simultaneamente, ao mesmo tempo, seguidos, seguidas, consecutivos, consecutivas
  duration: >-
    quanto tempo, tempo médio, quantos dias, quantos horas, quantos meses, em dias, em horas, demora, demoram,
    demorou, demoraram, leva, levam, levou, levaram, dura, duram, durou, duraram, atraso médio
  running: acumulado, acumulada, acumulados, acumuladas, média móvel, running total
  median: mediana, mediano, desvio padrão, median

# "mais caro" asks for the largest price; a minus sign turns the direction round.
adjectives:
  caro: preço, amount
  barato: -preço, -amount
  pesado: peso
  leve: -peso
  velho: idade, -nascimento, -fabricação, -ano
  novo: -idade, nascimento, fabricação, ano
  idoso: idade, -nascimento
  jovem: -idade, nascimento
  comprido: duração, comprimento
  longo: duração, distância, comprimento, página
  curto: -duração, -distância, -comprimento, -página
  demorado: duração
  distante: distância
  remunerado: salário
  avaliado: avaliação, nota
  rodado: quilometragem
  populoso: população
  valioso: amount
  grosso: página, espessura
  fino: -página, -espessura
  lento: duração
  largo: largura
  espaçoso: área
  amplo: área
  potente: potência
  lucrativo: lucro, margem
  rentável: lucro, margem
  salgado: preço, amount
  acessível: -preço, -amount
  veloz: velocidade
  quente: temperatura
  frio: -temperatura

# Words that carry no meaning of their own.
fillers: >-
  o, a, os, as, um, uma, uns, umas, de, do, da, dos, das, em, no, na, nos, nas, num, numa, ao, aos, à, para,
  pelo, pela, pelos, pelas, que, se, me, mim, eu, nós, a gente, gente, você, nosso, nossa, nossos, nossas,
  meu, minha, meus, minhas, seu, sua, seus, suas, cujo, cuja, cujos, cujas, lhe, há, houve, existe, existem,
  aí, aqui, lá, já, ainda, agora, então, assim, bem, mesmo, lado, todo, toda, todos, todas, como, sobre,
  até agora, até hoje, até o momento, no momento, neste momento, hoje em dia, atualmente, de fato, realmente,
  de todos os tempos, desde sempre, de sempre, na história, de qualquer época, em todo o período, afinal,
  por favor, por gentileza, pfv, pf, pfvr, por acaso, faz favor, fazendo favor, fazendo o favor, sequer,
  lado a lado, favor, rapidinho, rápido, tipo assim, quero, queria, gostaria, preciso, precisava, precisando,
  pode, poderia, podia, consegue, conseguiria, sabe, saberia, saber, será, seria, dizer, diz, diga, falar,
  fala, fale, informar, informa, informe, ver, vê, veja, acha, ache, achar, procura, procure,
  consulta para mim, mesma coisa, a mesma coisa, olha, olhe, olhar, passa, passar, passe, dá, dê, dar, deu,
  deram, dão, demos, arruma, manda, mande, confere, conferir, verifica, verificar, verifique, checa, checar,
  puxa, puxar, pega, pegar, busca, buscar, levanta, levantar, descobrir, descobre, calcula, calcule, calcular,
  confirma, confirmar, lembra, ajuda, me conta, conta aí, me ajuda, me tira uma dúvida, tira uma dúvida,
  não sei se, uma dúvida, uma pergunta, deixa eu ver, deixa eu te perguntar, me diz uma coisa, uma coisa,
  escuta, vem cá, seguinte, é o seguinte, por curiosidade, mais ou menos, só para confirmar, só para saber,
  só para eu saber, quer dizer, na verdade, quis dizer, desculpa, desculpe, perdão, aliás, ou melhor, ou seja,
  hum, hmm, ahn, ah, eh, éh, ãh, hã, ô, ó, oh, né, hein, viu, peraí, pera, bah, tchê, oxe, uai, ué, poxa, bom,
  pois, ok, certo, beleza, legal, ótimo, perfeito, entendi, show, tá bom, está bom, prosa, prezados, prezado,
  moça, moço, considera, considere, amigo, pessoal, cada um, cada uma, de cada um, de cada uma, um por um,
  respectivo, respectiva, respectivos, respectivas, faz, fez, fazem, fizeram, fizemos, fazer, faça, feito,
  feita, feitos, feitas, monta, monte, gera, gere, fica, ficam, vai, vão, vem, vêm, veio, vieram, termos,
  outro, outra, dona, senhor, senhora, sr, sra, dr, dra, doutor, doutora, durante, ao longo, dentro,
  referente, referentes, considerando, usando, usa, use, com base, base, no sistema, do sistema, na carteira,
  no banco de dados, na base, no cadastro, da tabela, na tabela, separa, separe, separado, separada,
  separados, separadas, separando, agrupa, agrupe, agrupado, agrupada, agrupados, agrupadas, agrupando,
  dividido, dividida, divididos, divididas, divide, quebra, quebrado, abre, detalha, detalhe, detalhado,
  distribuição, evolução, the, of, in, is, are, do we, what, there, faz igual, faz o mesmo, do mesmo jeito,
  da mesma forma, mesma conta, mesma pergunta, idem, refaz, refaça, repete, repita, de novo, levou de,
  levaram de, daí, enfim, sabe dizer, se não me engano, se der, quando der, só uma coisa, outra coisinha,
  na mão, de cabeça, certinho, direitinho, exatinho, aproximadamente, por alto, resumindo, no fim das contas,
  no final das contas, querido, querida, véi, rapaz, eita, vixe, ixi, ops, epa, ei, psiu, cadê, apura, apure,
  apurar, levante, puxe, pegue, busque, confira, confirme, descubra, apresenta, apresente, sô, de vez,
  ao certo, tira para mim, com licença, precisaria, estamos, normalmente, geralmente, no histórico,
  se não for incômodo, se não for dar trabalho, mostrando, para cá, por aqui, seria possível,
  faria a gentileza, a gentileza, junto com, descola, quando puder, quando você puder, se puder, se você puder,
  assim que puder, teria como, tem como, ajudar, trazer, joga aqui, joga aí, joga na tela, desde o começo,
  desde o início, desde que abrimos, no quadro, aproveitando, minto, olhando, calculando, alguma coisa, todo mundo, em toda a história,
  se distribuem, se distribui, se dividem, se divide, distribuídos, distribuídas

# These mean nothing unless the database has something by that name.
light_words: >-
  cadastrado, cadastrada, cadastrados, cadastradas, registrado, registrada, registrados, registradas,
  registramos, registrou, realizado, realizada, realizados, realizadas, realizou, realizaram, realizamos,
  efetuado, efetuada, efetuados, efetuadas, lançou, lançaram, lançado, lançada, lançados, lançadas, gerado,
  gerada, gerados, geradas, gerou, geraram, aparece, aparecem, consta, constam, aconteceu, aconteceram,
  ocorreu, ocorreram, rolou, rolaram, usado, usada, usados, usadas, usou, usaram, usam, utilizado, utilizada,
  utilizados, utilizadas, pertence, pertencem, existentes, atual, atuais, geral, exato, exata, tipo, registro,
  registros, dados, informação, informações, detalhes, catálogo, tabela, cadastro, sistema, vezes, vez, tirou,
  tiraram, oferece, oferecemos, oferecidos, oferecidas, representa, representam, corresponde, correspondem,
  preenchido, preenchida, informado, informada, definido, definida, atribuído, atribuída, vinculado,
  vinculados, vinculadas, associado, associados, associadas, ligados, ligadas, localizado, localizados,
  localizadas, marcado, marcada, marcados, marcadas, concedido, concedidos, ocorrido, ocorridos, ocorridas,
  praticado, praticados, movimentados, lotado, lotados, alocado, alocados, alocadas, temos hoje, tem hoje,
  período, número, dado, dada, dadas, responde, respondem, respondeu, pesou, fechou, equivale, equivalem, etapa, fase,
  nessa etapa, nessa fase, nessa situação, figuram, surgiram, surgiu, reúne, concentra, concentram, concentrou,
  abrange, anotado, anotada, anotados, anotadas, computado, computados, contabilizado, contabilizados,
  contabilizadas, apurado, apurada, cadastramos, executado, executada, executados, executadas, prestado,
  prestada, prestados, prestadas, comercializado, comercializados, levou, levaram, mandou, mandaram, pegou,
  pegaram, cardápio, portfólio, mostruário, acervo, onde, casos, opções, inteiro, inteira, listado, listados,
  listada, listadas, correspondente, correspondentes, pertencente, pertencentes, utiliza, utilizam, utilizou,
  utilizaram, computada, computadas, efetuou, efetuaram, efetuamos, acontece, acontecem, ocorre, ocorrem,
  apareceu, apareceram, disponibiliza, disponibilizamos

# How a firm speaks of itself: "a loja tem...".
firm: >-
  empresa, firma, companhia, negócio, casa, loja, rede, escola, colégio, faculdade, oficina, clínica,
  consultório, hospital, laboratório, hotel, pousada, restaurante, lanchonete, padaria, academia, farmácia,
  transportadora, distribuidora, imobiliária, locadora, biblioteca, livraria, fazenda, fábrica, indústria,
  escritório, agência, cooperativa, condomínio, mercado, supermercado, salão, corretora, seguradora,
  prefeitura, ótica, gráfica, construtora, lavanderia, estúdio, ateliê, petshop, floricultura, papelaria,
  açougue, confeitaria, pizzaria, bar, barbearia, autoescola, creche, igreja, ong, associação, sindicato,
  clube, concessionária, revenda, atacado, cartório, granja, serralheria, marcenaria, banco, plataforma, frota,
  operadora, editora, universidade, instituição, organização

greetings: >-
  oi, olá, opa, alô, ei, e aí, bom dia, boa tarde, boa noite, tudo bem, tudo bom, tudo certo, tudo joia,
  como vai, como você está, obrigado, obrigada, muito obrigado, muito obrigada, brigado, valeu, grato, grata,
  agradeço, desde já, tchau, até logo, até mais, hello, hi, thanks, thank you

# A clause with one of these, and nothing of the database, is talk around the question.
asides: >-
  chefe, patrão, patroa, diretor, diretora, diretoria, sócio, sócia, contador, reunião, relatório,
  apresentação, planilha, dúvida, curiosidade, curioso, curiosa, pressa, correria, incomodar, incômodo,
  esqueci, lembro, perguntou, perguntando, cobrando, tô, estou, se puder, se possível, quando puder, ligar,
  pergunta, ser que, ser para, porque, ligou, ligaram, chefia, gerência, contadora, contabilidade, auditoria,
  auditor, fechando, montando, preparando, conferindo, balanço, slide, socorro, tentando, planejamento

# What comes before one of these, in a clause with an aside, only says why the question is asked.
requests: >-
  pediu, pediram, pedindo, perguntou, perguntaram, perguntando, quer, querem, querendo, quero, queria,
  preciso, precisa, precisam, precisava, precisando, cobrou, cobrando, solicitou, falta, faltou, faltando,
  saber, conferir

after_a_request: para, mim, nós, a, gente, por, favor, aí, aqui, isso, rapidinho

new_subject: >-
  mudando de assunto, outro assunto, nada a ver com isso, outra coisa, outra pergunta, deixa para lá, esquece,
  esqueça, esquece isso, nova pergunta, muda de assunto, trocando de assunto, virando a página, agora outra,
  partindo para outra, larga isso, deixa isso

corrections: >-
  não eu, não era isso, não é isso, não foi isso, eu quis dizer, quis dizer, na verdade, está errado, errado,
  não desculpa, corrigindo, errei, me enganei, opa errei, falei errado, digitei errado, confundi, foi mal,
  digo, minto, errei o mês, errei o ano, errei o nome

# A question that opens with one of these carries on from the one before.
sequels: >-
  e, só, somente, apenas, agora, mas, também, mesma, somam, somaram, totalizam, deixa, filtra, refaz, repete,
  idem

determiners: >-
  a, as, da, das, na, nas, de, em, uma, quantos, qual, quais, por, cada, mais, menos, nenhuma, alguma, última,
  últimas, primeira, essa, dessa, essas, dessas, sem, com, pela, nossas, duas

agreement: sim, isso, esse, essa, mesmo, mesma, é, pode, ser, exato, exatamente, claro, ok, por, favor

# A question about rules and procedures belongs to the documents.
policy: >-
  política, políticas, regra, regras, regulamento, norma, normas, procedimento, como funciona, como funcionam,
  como faço, como fazer, como é feito, como é feita, como é calculado, como é calculada, como se calcula,
  como solicito, como peço, posso, podemos, devo, é possível, é permitido, é obrigatório, o que acontece,
  o que fazer, o que significa, o que é, por que, explique, explica, cobre, policy

# Ways to ask for a definition. "Ser" stands for "é".
how_it_is_computed: >-
  como você calcula, como você calculou, como você calculam, como você define, como você definem,
  como você chega, como você chegou, como você mede, como você apura, como a gente calcula, como se calcula,
  como calcula, como calculam, como calculamos, como calcular, como ser que você calcula, como que você calcula,
  como ser que calcula, como ser que se calcula, como ser calculado, como ser calculada, como são calculados,
  como são calculadas, como foi calculado, como foi calculada, como ser definido, como ser definida,
  como ser medido, como ser medida, como ser apurado, como ser apurada, como ser feito o cálculo,
  como ser feita a conta, como funciona o cálculo, fórmula, qual o cálculo, qual ser o cálculo
what_it_means: >-
  o que ser, que ser, o que são, o que significa, o que quer dizer, o que entra, o que conta como,
  o que você considera, o que você chama, o que você entende por, definição, critério, conceito, regra
that_figure: isso, isto, esse, essa, este, esta, nisso, nesse, valor, número, total, resultado, conta

# Orders to change data. The second list can also edit the question before.
orders: >-
  apaga, apague, apagar, deleta, delete, deletar, cancela, cancele, cancelar, atualiza, atualize, atualizar,
  altera, altere, alterar, insere, insira, inserir, cadastra, cadastre, cadastrar, registra, registre,
  registrar, zera, zere, zerar, aumenta, aumente, aumentar, diminui, diminua, diminuir, reduz, reduza, reduzir,
  reajusta, reajuste, reajustar, dá baixa, dê baixa, dar baixa, edita, edite, editar, renomeia, renomeie,
  modifica, modifique, modificar, desativa, desative, desativar, inativa, inative, ative, ativar, reativa,
  bloqueia, bloqueie, bloquear, estorna, estorne, estornar, limpa, limpe, limpar, transfere, transfira,
  transferir, demite, demita, matricule, lança, lance, lançar, quita, quite, aplica, aplique, aprova, aprove,
  marque, marcar, agende, agendar, remarca, remarque, desmarca, desmarque, reserve, renova, renove, emite,
  emita, encerra, encerre, finaliza, finalize, elimina, elimine, destrua, dropa, drop, truncate, update,
  insert, alter, erase, cancel, suspende, suspenda, suspender, libera, libere, reabre, reabra, desliga, desligue, conclua, tranca, tranque, sobe, suba, abaixa, abaixe, baixe, desbloqueia, desbloqueie,
  desbloquear, dobra, dobre, recuse, rejeita, rejeite, vincula, vincule, promove,
  promova, desfaz, desfaça, substitui, substitua, salva, grava, ajusta, arquiva, arquive
orders_or_edits: >-
  muda, mude, mudar, troca, troque, trocar, exclui, exclua, excluir, remove, remova, remover, inclui, inclua,
  incluir, adiciona, adicione, adicionar, acrescenta, acrescente, coloca, coloque, colocar, bota, põe, cria,
  crie, criar, abre, abra, abrir, fecha, feche, fechar, corrige, corrija, corrigir, tira, tire, marca, agenda,
  devolve, devolva, add, create, change, set

# These order a change only as in "passa a fatura 42 para paga".
moves: passa, passe, passar, joga, jogue, jogar, volta, volte, voltar, deixa, deixe, move, mova, mover, vira

future: vai, vão, vamos, vou, irá, irão, iremos, deve, devem, devemos
forecasts: >-
  prever, preveja, prevê, projeção, projete, projetar, estimativa, estime, estimar, tendência, teremos, terá,
  terão, serão, forecast, predict

english: >-
  the, how, many, much, what, which, who, is, are, of, in, with, have, has, were, was, and, by, each, all,
  show, list, find, give, we, our, there, did, does, for, that, from, to, please, hello, thanks, you
